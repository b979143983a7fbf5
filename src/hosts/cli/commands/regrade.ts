import { count } from '../../../core/wording';
import { regradeJobs } from '../../../runs/engine/regrade';
import { explainJob } from '../../../runs/results/explain';
import { jobsOfCases, verdictOf } from '../../../runs/trace/run';
import { openRun } from '../../../runs/trace/store';
import type { CliCommand, Output, Invocation } from '../common/command';
import { addWorkspaceOptions } from '../common/run-options';
import { exitCodeOf, runJson } from '../common/run-output';
import { jobName } from '../terminal/job';
import { indent, printable, verdictBadge } from '../terminal/style';
import { renderSummaries } from '../terminal/table';

export const regradeCommand: CliCommand = {
  usage: 'regrade <run> [cases...]',
  description: "send a run's stored changes through today's checks, with no model call",
  addOptions: addWorkspaceOptions,
  run: regrade,
};

export async function regrade(invocation: Invocation, [name = '', ...caseIds]: string[]): Promise<Output> {
  const [config, bench] = [await invocation.trustedConfig({ key: true, commands: true }), await invocation.bench()];
  const { run } = await openRun(bench.root, name);
  const { host, signal, warn } = invocation;
  run.warnings.forEach(warn);
  const stored = jobsOfCases(run, caseIds).filter(({ status }) => status === 'finished');
  invocation.log(`Grading ${count(stored.length, 'stored answer')} again`);
  const { environment, progress } = host;
  const jobs = await regradeJobs({
    bench,
    jobs: stored,
    settings: config.settings,
    environment,
    signal,
    warn,
    progress,
  });

  const flips = jobs.flatMap((job, index) => {
    const [was, now] = [verdictOf(stored[index] ?? job), verdictOf(job)];
    return was && now && was !== now ? [{ job, was, now }] : [];
  });
  const regraded = { ...run, jobs };
  const json = {
    ...runJson(regraded),
    flipped: flips.map(({ job, was, now }) => ({
      job: job.index,
      case_id: job.case.id,
      profile: job.profile.name,
      was,
      now,
    })),
  };
  const lines = flips.map(
    ({ job, was, now }) =>
      `${jobName(job, run)}  ${verdictBadge(was)} → ${verdictBadge(now)}\n${indent(printable(explainJob(job)))}`,
  );
  const closing = `${flips.length} of ${count(jobs.length, 'verdict')} flipped. The stored run is unchanged.`;
  return {
    json,
    text: () => [...lines, renderSummaries(json.summaries), closing].join('\n\n'),
    exitCode: exitCodeOf(regraded),
  };
}
