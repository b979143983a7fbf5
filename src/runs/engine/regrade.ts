import type { Bench } from '../../bench/cases/bench';
import { readCaseContents, type CaseContents } from '../../bench/cases/case-contents';
import type { RunSettings } from '../../bench/settings/settings';
import { startsFrom } from '../../core/change-set';
import { EnvironmentError, ExpectedError } from '../../core/errors';
import type { FileTree } from '../../core/files';
import type { Submission } from '../../core/submission';
import { grade } from '../../grading/grade';
import type { GradeRequest } from '../../grading/common/request';
import { gradedAttempts, type Attempt, type GradedAttempt, type Job } from '../trace/run';
import { formatPatch } from '../../solving/submission/patch/format';
import { readSolutionText } from '../../solving/submission/read-submission';
import type { Environment } from '../../core/workspace';
import { openBenchWorkspaces } from './bench-workspaces';
import { Capacity } from './capacity';
import type { SandboxConsent } from './without-sandbox';

export interface RegradeRequest {
  bench: Bench;
  /** Finished jobs, of any runs. */
  jobs: Job[];
  settings: RunSettings;
  environment: Environment;
  signal: AbortSignal;
  warn: (message: string) => void;
  progress?: (message: string) => void;
  consent?: SandboxConsent;
  onRegraded?: (job: Job) => void;
}

type RegradeContext = Pick<GradeRequest, 'workspaces' | 'signal'>;

/** Grades each job's stored changes against the current case. It calls no model and stores nothing. */
export async function regradeJobs(request: RegradeRequest): Promise<Job[]> {
  const { bench, settings, signal, consent } = request;
  // A trace may call any answer the author's own, so each is taken for a model's.
  const workspaces = await openBenchWorkspaces(bench, settings, request, { consent });
  const { checks } = new Capacity(settings, []);

  const outcomes = await Promise.allSettled(
    request.jobs.map(async (job) => {
      const regraded = await checks(() => regradeJob(job, bench, { workspaces, signal })).catch((error: unknown) => {
        if (error instanceof ExpectedError) return { ...job, error: error.message };
        throw error;
      });
      request.onRegraded?.(regraded);
      return regraded;
    }),
  );
  await workspaces.close();
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}

async function regradeJob(job: Job, bench: Bench, context: RegradeContext): Promise<Job> {
  if (job.error !== null || !job.setup) return job;
  const { source } = job.profile;
  if (source.kind === 'imported' && source.from === 'holon')
    throw new EnvironmentError('A Holon-Bench result holds no changes to grade.', 'Run the case again.');
  const contents = await readCurrentCase(bench, job.case.id);
  const attempts: Attempt[] = [];
  for (const attempt of gradedAttempts(job)) attempts.push(await regradeAttempt(attempt, contents, context));
  const { definition, fingerprint } = contents;
  return { ...job, attempts, setup: { ...job.setup, definition, fingerprint } };
}

async function regradeAttempt(
  attempt: GradedAttempt,
  { definition, fixture, solution }: CaseContents,
  context: RegradeContext,
): Promise<Attempt> {
  const submission = rebaseSubmission(attempt.submission, fixture.files);
  const graphTools = attempt.graphTools ?? 'absent';
  const { checks, ...ruling } = await grade({ definition, fixture, solution, submission, graphTools, ...context });
  return { ...attempt, submission, checks, ruling };
}

async function readCurrentCase(bench: Bench, caseId: string): Promise<CaseContents> {
  const entry = bench.entries.find(({ id }) => id === caseId);
  if (entry?.definition) return readCaseContents(bench, entry.definition);
  throw new EnvironmentError(
    `${caseId} ${entry ? 'now has an error' : 'is no longer in the bench'}.`,
    'Restore it to grade this again.',
  );
}

/** If the fixture has since changed a submitted file, applies the submission to the new version as a diff. */
function rebaseSubmission(submission: Submission, files: FileTree): Submission {
  if (startsFrom(files, submission.changes)) return submission;
  const { changes, apply_error } = readSolutionText(formatPatch(submission.changes), files);
  if (apply_error)
    throw new EnvironmentError('The fixture has changed where this answer changed it.', 'Run the case again.');
  return { ...submission, changes };
}
