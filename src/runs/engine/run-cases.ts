import { UsageError } from '../../core/errors';
import type { RunPlan } from '../../core/event';
import { LIMITS } from '../../core/limits';
import { count, withCommas } from '../../core/wording';
import type { Run } from '../trace/run';
import { lockRun, newRunId } from '../trace/trace-writer';
import { openBenchWorkspaces } from './bench-workspaces';
import { Capacity } from './capacity';
import type { JobRunner } from './job-runner';
import { openLocalRunner } from './local-runner';
import { Recorder } from './recorder';
import { findJobsToRedo, findResumable, hashGrants } from './resume';
import { runJobs } from './run-jobs';
import type { RunRequest } from './run-request';
import { permissionFor } from './without-sandbox';

export type RunnerOpener = (request: RunRequest, warn: (message: string) => void) => Promise<JobRunner>;

/** Rejects only where the run cannot start, or its trace cannot be written. A job's own fault is its verdict. */
export async function runCases(request: RunRequest, openRunner: RunnerOpener = openBenchRunner): Promise<Run> {
  refuseTooManyJobs(request);
  // The runner opens first, so that a run that cannot start leaves no trace.
  const earlyWarnings: string[] = [];
  let warn = (message: string): void => void earlyWarnings.push(message);
  const runner = await openRunner(request, (message) => warn(message));
  try {
    return await withRecorder(request, (recorder) => {
      warn = (message) => recorder.warn(message);
      earlyWarnings.forEach(warn);
      return runJobs(request, recorder, runner);
    });
  } finally {
    await runner.close();
  }
}

function refuseTooManyJobs({ entries, profiles, pairs, settings: { trials } }: RunRequest): void {
  const jobs = (pairs?.length ?? entries.length * profiles.length) * trials;
  if (jobs <= LIMITS.jobs) return;
  throw new UsageError(
    `With ${count(trials, 'trial')} this run has ${count(jobs, 'job')}, and the limit is ${withCommas(LIMITS.jobs)}.`,
    'Lower --trials or the setting `trials`, or select fewer cases.',
  );
}

async function openBenchRunner(
  { bench, profiles, settings, host }: RunRequest,
  warn: (message: string) => void,
): Promise<JobRunner> {
  const permission = permissionFor(profiles, host.sandboxConsent);
  const workspaces = await openBenchWorkspaces(bench, settings, { ...host, warn }, permission);
  try {
    const capacity = new Capacity(settings, profiles);
    const runner = await openLocalRunner(profiles, { benchRoot: bench.root, workspaces, capacity, host });
    return { ...runner, close: () => runner.close().finally(() => workspaces.close()) };
  } catch (error) {
    await workspaces.close();
    throw error;
  }
}

/** The lock is held until `use` has ended. */
async function withRecorder(request: RunRequest, use: (recorder: Recorder) => Promise<void>): Promise<Run> {
  const { bench, resume, onEvent: listener, signal } = request;
  const plan = await planOf(request);
  const found = resume ? await findResumable(bench.root, plan, resume === true ? null : resume, signal) : null;
  const resumed = found && 'stored' in found ? found : null;
  const id = resumed?.stored.run.id ?? newRunId();
  const recording = { benchRoot: bench.root, lock: resumed?.lock ?? (await lockRun(bench.root, id)), listener };
  try {
    const recorder = resumed
      ? await Recorder.resume(resumed.stored, await findJobsToRedo(resumed.stored.run, request), recording)
      : await Recorder.start(id, plan, recording);
    if (found && 'whyNew' in found) recorder.warn(found.whyNew);
    await use(recorder);
    return recorder.run;
  } finally {
    await recording.lock.release();
  }
}

async function planOf({ bench, entries, profiles, pairs, settings }: RunRequest): Promise<RunPlan> {
  const cases = entries.map(({ id, track, file, line }) => ({ id, track, file, line }));
  const { scoring, taxonomy } = bench;
  return { cases, profiles, trials: settings.trials, pairs, scoring, taxonomy, grants: await hashGrants(profiles) };
}
