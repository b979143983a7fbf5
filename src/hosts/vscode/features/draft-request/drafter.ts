import { UsageError } from '../../../../core/errors';
import type { Profile } from '../../../../core/profile';
import type { RequestDraft } from '../../../../features/draft-request/draft-request';
import { Service } from '../../common/service';
import { requireTrust } from '../../common/trust';
import type { ValidCase } from '../../state/case-selection';
import type { Services } from '../../state/services';
import { saveBeforeRun } from '../../state/unsaved-files';
import { withCancellableProgress } from '../../ui/dialogs';
import { withoutLinks } from '../../ui/plain-text';
import { requireConsent } from './consent';
import { editFor, offerRequest } from './offer-request';

/** Drafts requests for this window, one at a time for each case. */
export class RequestDrafter extends Service {
  private readonly underWay = new Set<string>();
  private readonly closing = new AbortController();

  constructor(private readonly services: Services) {
    super();
    this.own({ dispose: () => this.closing.abort() });
  }

  /** Resolves once the draft is on offer. Asking again meanwhile pays for nothing, and gives nothing. */
  async draft(target: unknown): Promise<RequestDraft | undefined> {
    requireTrust('Drafting a request');
    if (this.services.concealment.concealed)
      throw new UsageError('A draft may quote the answer key, and hidden details are concealed.', 'Show them first.');
    const chosen = await this.services.selection.resolveValid(target);
    const key = JSON.stringify([chosen.bench.root, chosen.entry.id]);
    if (this.underWay.has(key)) return undefined;
    this.underWay.add(key);
    return this.draftAndOffer(chosen).finally(() => this.underWay.delete(key));
  }

  private async draftAndOffer(chosen: ValidCase): Promise<RequestDraft> {
    const { services } = this;
    const { bench, entry } = chosen;
    const profile = await services.profiles.current(bench);
    if (!profile)
      throw new UsageError('Drafting a request needs a model.', 'Choose one with "Casewright: Select Profile…".');
    // A case that cannot take a draft is refused before one is paid for.
    await editFor(bench, entry, 'A draft');
    await requireConsent(services.context.workspaceState, bench, profile);
    await bench.configToRun([entry], [{ ...profile, driver: 'direct' }]);
    await saveBeforeRun(bench, [entry]);
    const knownIds = new Set((await bench.read()).entries.map(({ id }) => id));
    const draft = await this.ask(chosen, profile);
    await offerRequest(services.drafts, { ...chosen, knownIds }, draft, profile.name);
    return draft;
  }

  private ask({ bench, entry }: ValidCase, profile: Profile): Promise<RequestDraft> {
    const { host, log } = this.services;
    return withCancellableProgress(`Drafting a request for ${entry.id}`, async (cancelled, progress) => {
      const [{ draftRequest, withDraftTools, MOST_REPAIRS }, { AUTHORS_CODE }, location, config] = await Promise.all([
        import('../../../../features/draft-request/draft-request'),
        import('../../../../runs/engine/without-sandbox'),
        bench.location(),
        bench.validConfig(),
      ]);
      const warn = (message: string): void => log.warn(message);
      const setting = { location, settings: config.settings, profile, host, warn, permission: AUTHORS_CODE };
      return withDraftTools(setting, (tools) =>
        draftRequest({
          ...tools,
          location,
          entry,
          solverContextCharacters: config.solveSettings.max_context_chars,
          signal: AbortSignal.any([cancelled, this.closing.signal]),
          onStep(step, repairs) {
            const asking = `asking ${profile.name}${repairs > 0 ? ` for repair ${repairs} of ${MOST_REPAIRS}` : ''}`;
            const steps = { preparing: 'running the tests', asking, judging: 'checking for leaks and fairness' };
            progress.report({ message: withoutLinks(steps[step]) });
          },
        }),
      );
    });
  }
}
