import type { Reply } from '../../core/conversation';
import type { Profile } from '../../core/profile';
import type { Driver } from '../../solving/drivers/driver';
import { openDriver, type DriverDependencies } from '../../solving/profiles/open-driver';
import { grade } from '../../grading/grade';
import type { BeforePaying, ModelRequest, OpenedModel } from '../../solving/models/model';
import type { WorkspaceFactory } from '../../core/workspace';
import type { Capacity } from './capacity';
import { loadFollowUp } from './follow-up';
import type { JobRequest, JobRunner } from './job-runner';
import { runRepairLoop, type RepairLoopOptions } from './repair-loop';
import type { Host } from './run-request';

export interface LocalRunnerOptions {
  benchRoot: string;
  workspaces: WorkspaceFactory;
  capacity: Capacity;
  host: Host;
}

/** Runs jobs on this machine. It refuses an unusable profile before any job starts, and leaves `workspaces` open. */
export async function openLocalRunner(profiles: Profile[], options: LocalRunnerOptions): Promise<JobRunner> {
  const { benchRoot, workspaces, capacity, host } = options;
  const drivers = new Map<string, Driver>();
  const running = new Set<JobRequest>();
  const dependencies: DriverDependencies = {
    workspaces,
    host,
    openModel: (profile) => openLimitedModel(profile, options),
    solutionOf: (id) =>
      [...running].find(({ contents }) => contents.definition.task.id === id)?.contents.solution ?? null,
  };
  const limitedGrade: RepairLoopOptions['grade'] = (input) => capacity.checks(() => grade({ ...input, workspaces }));

  const run = async (request: JobRequest): Promise<void> => {
    const { profile, contents, emit } = request;
    const driver = drivers.get(profile.name);
    if (!driver) throw new Error(`The profile ${profile.name} was not opened.`);
    // No answer is paid for whose image cannot be had.
    const prepare = (): Promise<unknown> => workspaces.imageOf(contents.definition, contents.fixture, request.signal);
    const followUp = profile.follow_up && (await loadFollowUp(benchRoot, profile.follow_up, contents.fixture.files));
    const loop = { ...request, driver, settings: profile.settings, followUp, prepare, grade: limitedGrade };
    running.add(request);
    await runRepairLoop(loop).finally(() => running.delete(request));
    emit({ kind: 'job_finished', error: null });
  };
  const close = async (): Promise<void> => {
    for (const driver of drivers.values()) await driver.close?.();
  };

  try {
    for (const profile of profiles) drivers.set(profile.name, await openDriver(profile, dependencies));
    return { concurrency: capacity.jobs.concurrency, run, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The profile's model, with its requests queued under the endpoint's limit. */
async function openLimitedModel(profile: Profile, { host, capacity }: LocalRunnerOptions): Promise<OpenedModel> {
  const { openModel } = await import('../../solving/profiles/open-model');
  const model = await openModel(profile, host);
  const timed = async (request: ModelRequest): Promise<Reply> => {
    const started = Date.now();
    // Waiting for room under the cost cap must not use up an agent's time.
    let waited = 0;
    const beforePaying: BeforePaying = async (worstCost) => {
      const since = Date.now();
      await request.beforePaying?.(worstCost);
      waited += Date.now() - since;
    };
    const reply = await model.complete({ ...request, beforePaying });
    return { ...reply, duration_seconds: (Date.now() - started - waited) / 1000 };
  };
  return { complete: (request) => capacity.requests(profile, () => timed(request)), close: () => model.close() };
}
