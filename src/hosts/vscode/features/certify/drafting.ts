import * as vscode from 'vscode';
import { findInBench, readFixture } from '../../../../bench/cases/case-contents';
import { UsageError } from '../../../../core/errors';
import { isScripted, type Profile } from '../../../../core/profile';
import type { DraftOutcome } from '../../../../features/certify/draft/draft-test';
import { requireTrust } from '../../common/trust';
import { targetOf, type ValidCase } from '../../state/case-selection';
import type { Services } from '../../state/services';
import { saveBeforeRun } from '../../state/unsaved-files';
import { showWarning, withCancellableProgress } from '../../ui/dialogs';
import { withoutLinks } from '../../ui/plain-text';
import type { Certifier } from './certifier';
import { testOffer } from './offer-test';
import type { MutantTarget } from './survivors';

/** Drafts a test that kills the target's mutant or, if it names none, a test of the request. */
export async function draftFor(
  services: Services,
  certifier: Certifier,
  target: Partial<MutantTarget> | undefined,
): Promise<DraftOutcome> {
  requireTrust('Drafting a test');
  if (services.concealment.concealed)
    throw new UsageError('A draft shows the hidden test, and hidden details are concealed.', 'Show them first.');
  const chosen = await services.selection.resolveValid(target);
  const profile = await services.profiles.current(chosen.bench);
  if (!profile || isScripted(profile))
    throw new UsageError('Drafting a test needs a real model.', 'Choose one with "Casewright: Select Profile…".');
  const mutant = target?.mutant ?? null;
  await chosen.bench.configToRun([chosen.entry], [{ ...profile, driver: 'direct' }]);
  await saveBeforeRun(chosen.bench, [chosen.entry]);
  const outcome = await askAndTry(services, chosen, profile, mutant);
  const again = { ...targetOf(chosen.bench, [chosen.entry]), mutant };
  if (outcome.kind === 'offered')
    await services.drafts.offer(
      testOffer(chosen, outcome.draft, mutant ? 'the mutant' : 'the untouched fixture', certifier),
    );
  else
    showWarning(`The draft is not offered. ${outcome.reason}`, {
      'Try Again': () => vscode.commands.executeCommand('casewright.draftTest', again),
    });
  return outcome;
}

function askAndTry(
  { host, log }: Services,
  { bench, definition }: ValidCase,
  profile: Profile,
  mutant: string | null,
): Promise<DraftOutcome> {
  const steps = {
    preparing: 'running the tests as they are',
    asking: `asking ${profile.name}`,
    trying: 'trying the draft',
  };
  return withCancellableProgress(`Drafting a test for ${definition.task.id}`, async (signal, progress) => {
    const [{ draftTest }, { withDraftTools }, location, { settings }] = await Promise.all([
      import('../../../../features/certify/draft/draft-test'),
      import('../../../../features/certify/draft/tools'),
      bench.location(),
      bench.validConfig(),
    ]);
    const warn = (message: string): void => log.warn(message);
    return withDraftTools(
      { location, settings, profile, host, warn, permission: { consent: host.sandboxConsent } },
      (tools) =>
        draftTest({
          ...tools,
          location,
          definition,
          mutant,
          signal,
          onStep: (step) => progress.report({ message: withoutLinks(steps[step]) }),
        }),
    );
  });
}

/** Opens the hidden test beside the active editor, with the cursor at its end, where a new test goes. */
export async function openHiddenTest(services: Services, target: unknown): Promise<void> {
  const { bench, definition } = await services.selection.resolveValid(target);
  const [location, { hiddenTestFile }] = await Promise.all([
    bench.location(),
    import('../../../../features/certify/draft/hidden-test-file'),
  ]);
  const { hidden } = await readFixture(location, definition.fixture);
  const file = `${definition.fixture}/${hiddenTestFile(definition, [...(hidden?.keys() ?? [])])}`;
  const found = await findInBench(location, file);
  if (!found) throw new UsageError(`${file} is not there.`, 'Write it, or name the answer key.');
  const document = await vscode.workspace.openTextDocument(found);
  const { end } = document.lineAt(document.lineCount - 1).range;
  await vscode.window.showTextDocument(document, {
    viewColumn: vscode.ViewColumn.Beside,
    selection: new vscode.Range(end, end),
  });
}
