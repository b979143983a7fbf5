import { homedir } from 'node:os';
import path from 'node:path';
import type { Case } from '../../../core/case';
import { ExpectedError } from '../../../core/errors';
import type { Fixture } from '../../../core/files';
import { gatesWith } from '../../../core/gate';
import { firstLine } from '../../../core/wording';
import type { Evidence } from '../../../grading/common/evidence';
import type { GradeRequest, RecordedReference } from '../../../grading/common/request';
import { grade } from '../../../grading/grade';
import { recordReference } from '../../../grading/tiers';
import { readSolutionText } from '../../../solving/submission/read-submission';
import type { ExportOptions } from '../common/format';

/** Runs the reference solution. Where it does not pass here, this warns and records nothing. */
export async function recordExpectedTests(
  { definition, fixture, solution }: { definition: Case; fixture: Fixture; solution: string },
  { openWorkspaces, signal, warn }: ExportOptions,
): Promise<RecordedReference | undefined> {
  const giveUp = (problem: string, detail = ''): undefined =>
    void warn(
      `${definition.task.id}: Its reference solution ${problem}, so the task expects the tests that the untouched fixture has. ${firstLine(detail, Infinity)}`,
    );
  try {
    const workspaces = await openWorkspaces();
    const submission = readSolutionText(solution, fixture.files);
    const request: GradeRequest = {
      definition,
      fixture,
      solution,
      submission,
      graphTools: 'waived',
      workspaces,
      signal,
    };
    const { verdict, error, gates } = await grade({ ...request, doubtsReference: true });
    if (verdict === 'error') return giveUp('cannot be run here', error ?? '');
    const [finding] = gatesWith(gates, 'failed').flatMap((gate) => gates[gate].findings);
    if (verdict !== 'pass') return giveUp('does not pass here', finding?.message);

    const { changed, tiers } = await recordReference(request);
    const folders = [homedir(), workspaces.scratchArea, ...workspaces.secretFolders];
    for (const variants of Object.values(tiers).flat())
      for (const [variant, evidence] of Object.entries(variants))
        Object.assign(variants, { [variant]: portable(evidence, folders) });
    return { changed, tiers };
  } catch (error) {
    if (error instanceof ExpectedError) return giveUp('cannot be run here', error.message);
    throw error;
  }
}

/**
 * Messages may quote the solution or name this machine's files, and a verdict needs none of them. A test that is named
 * after one of these folders would have another name elsewhere.
 */
function portable(evidence: Evidence, folders: string[]): Evidence {
  const isLocal = (name: string): boolean =>
    folders.some((folder) => path.basename(folder) !== '' && name.includes(folder + path.sep));
  return {
    ...evidence,
    reports: evidence.reports.map((report) => ({
      ...report,
      copies: [],
      tests: report.tests
        .filter(({ suite = '', name }) => !isLocal(`${suite} ${name}`))
        .map((test) => ({ ...test, message: null })),
    })),
    buildError: evidence.buildError && { message: 'The code does not build.' },
    symptoms: [],
  };
}
