import { UsageError } from '../../../../core/errors';
import { count } from '../../../../core/wording';
import type { RunDigest } from '../../../../runs/trace/history';
import { verdictOf, type Job } from '../../../../runs/trace/run';
import type { OpenBench } from '../../state/open-bench';
import type { Services } from '../../state/services';
import { saveBeforeRun } from '../../state/unsaved-files';
import { showWarning, withCancellableProgress, type Progress } from '../../ui/dialogs';

export interface RegradeOptions {
  bench: OpenBench;
  /** What was chosen, such as "fee-001" or "2 runs". */
  subject: string;
  runIds: string[];
  /** Without them, every case of the runs. */
  caseIds?: string[];
}

interface StoredJob {
  runId: string;
  /** The job as it was graded when it ran. */
  then: Job;
}

/** A stored job, and the same as today's checks grade it. */
export type Regraded = StoredJob & { now: Job };

export interface Regrading {
  root: string;
  subject: string;
  /** Newest first. */
  runs: RunDigest[];
  jobs: Regraded[];
  /** Results that were errors, and so have no verdict to flip. */
  errorCount: number;
}

/** Shows a progress notification, and rejects if the user cancels it. */
export function regrade(services: Services, options: RegradeOptions): Promise<Regrading> {
  return withCancellableProgress(`Regrading ${options.subject}`, async (signal, progress) => {
    const finished = await readFinished(services, options, signal);
    const stored = finished.filter(({ then }) => verdictOf(then) !== 'error');
    if (stored.length === 0)
      throw new UsageError(`There is no stored verdict of ${options.subject} to regrade.`, 'Run a case first.');
    const jobs = await gradeAgain(services, options.bench, stored, { progress, signal });
    const { root } = options.bench;
    const runs = (await services.runs.history(root)).runs.filter(({ run_id }) => options.runIds.includes(run_id));
    return { root, subject: options.subject, runs, jobs, errorCount: finished.length - stored.length };
  });
}

async function readFinished({ runs }: Services, options: RegradeOptions, signal: AbortSignal): Promise<StoredJob[]> {
  const wanted = options.caseIds && new Set(options.caseIds);
  const stored: StoredJob[] = [];
  for (const runId of options.runIds) {
    signal.throwIfAborted();
    for (const job of (await runs.open(options.bench.root, runId)).run.jobs)
      if (job.status === 'finished' && (wanted?.has(job.case.id) ?? true)) stored.push({ runId, then: job });
  }
  return stored;
}

async function gradeAgain(
  { host }: Services,
  open: OpenBench,
  stored: StoredJob[],
  { progress, signal }: { progress: Progress; signal: AbortSignal },
): Promise<Regraded[]> {
  const ids = new Set(stored.map(({ then }) => then.case.id));
  const entries = (await open.read()).entries.filter(({ id }) => ids.has(id));
  const { settings } = await open.configToRun(entries);
  await saveBeforeRun(open, entries);
  const [{ regradeJobs }, bench] = await Promise.all([import('../../../../runs/engine/regrade'), open.read()]);
  let done = 0;
  const tell = (increment?: number): void =>
    progress.report({ message: `${done} of ${count(stored.length, 'stored answer')}`, increment });
  tell();
  const jobs = await regradeJobs({
    bench,
    jobs: stored.map(({ then }) => then),
    settings,
    environment: host.environment,
    signal,
    warn: showWarning,
    progress: host.progress,
    consent: host.sandboxConsent,
    onRegraded: () => {
      done++;
      tell(100 / stored.length);
    },
  });
  signal.throwIfAborted();
  return stored.map((job, index) => ({ ...job, now: jobs[index] ?? job.then }));
}
