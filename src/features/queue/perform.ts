import path from 'node:path';
import type { CaseContents } from '../../bench/cases/case-contents';
import { unapprovedRequests } from '../../bench/settings/check-trust';
import type { Config } from '../../bench/settings/config';
import { describeRequests } from '../../bench/settings/trust-request';
import { UsageError } from '../../core/errors';
import type { JobEvent } from '../../core/event';
import type { WorkspaceFactory, WorkspaceOptions } from '../../core/workspace';
import type { Profile } from '../../core/profile';
import type { Capacity } from '../../runs/engine/capacity';
import { failedJob } from '../../runs/engine/job-runner';
import { openLocalRunner } from '../../runs/engine/local-runner';
import type { Host } from '../../runs/engine/run-request';
import { answersAfter } from '../../runs/trace/fold';
import { isPayment } from '../../runs/trace/spending';
import { DiskCache } from '../../support/disk/cache';
import type { CertificateInputs } from '../certify/common/inputs';
import { examineCase } from '../certify/examine-case';
import { runCertificateChecks } from '../certify/run-checks';
import { buildCase } from '../mine/build-case';
import type { SharedVersions } from '../mine/shared-versions';
import type { BlobCache } from './blobs';
import { unpackCase } from './pack';
import { packBuilt, unpackStates } from './pack-commit';
import type {
  BuildJob,
  BuildJobResult,
  CertifyJob,
  RunJob,
  CertifyJobResult,
  QueueJob,
  RunJobResult,
} from './protocol';
import { workspaceSettings } from '../../runs/engine/bench-workspaces';
import { AUTHORS_CODE, openPermitted, permissionFor } from '../../runs/engine/without-sandbox';

export interface WorkerContext {
  host: Host;
  /** The worker's own settings and profiles. */
  config: Config;
  cache: BlobCache;
  capacity: Capacity;
  versions: SharedVersions;
  signal: AbortSignal;
}

/** Replaces the job in the queue, for a worker that has to take it over. */
export type UpdateJob = (payload: RunJob) => Promise<void>;

type JobContext = WorkerContext & { workspaces: WorkspaceFactory };

/** Throws only if this worker is at fault, so that another worker can retry the job. */
export async function perform(
  payload: QueueJob,
  context: WorkerContext,
  update: UpdateJob,
): Promise<RunJobResult | CertifyJobResult | BuildJobResult> {
  const { host, config, cache } = context;
  const { settings } = config;
  const warnings: string[] = [];
  const needsContainer = payload.container_required === true || settings.sandbox === 'container';
  const options: WorkspaceOptions = {
    ...workspaceSettings(settings),
    environment: host.environment,
    secretFolders: [cache.folder, ...payload.secret_folders],
    sandbox: needsContainer ? 'container' : payload.sandbox_required ? 'required' : settings.sandbox,
    results: new DiskCache(path.join(cache.folder, 'expected')),
    warn: (message) => warnings.push(message),
    progress: host.progress,
  };
  const permission = payload.kind === 'run' ? permissionFor([payload.profile]) : AUTHORS_CODE;
  const workspaces = await openPermitted(options, permission);
  try {
    if (payload.kind === 'build') return { built: await build(payload, { ...context, workspaces }), warnings };
    return payload.kind === 'run'
      ? { events: await solve(payload, { ...context, workspaces }, update), warnings }
      : { evidence: await certify(payload, { ...context, workspaces }), warnings };
  } finally {
    await workspaces.close();
  }
}

async function solve(payload: RunJob, context: JobContext, update: UpdateJob): Promise<RunJobResult['events']> {
  const { workspaces, host, cache, capacity, signal } = context;
  const contents = await unpackCase<CaseContents>(payload.case, cache);
  const file = payload.submission && (await cache.fetch(payload.submission)).file;
  const profile = file ? { ...payload.profile, source: { kind: 'file', path: file } as const } : payload.profile;
  const events = [...(payload.tried ?? [])];
  const earlier = answersAfter({ profile, earlier: payload.earlier ?? [] }, events);
  let updated = Promise.resolve();
  const emit = (event: JobEvent): void => {
    if (event.kind !== 'reply_streamed') events.push({ ...event, at: Date.now() });
    // A command-line agent's answer is its submission, which comes after its reply.
    if (isPayment(event) || event.kind === 'submitted') updated = update({ ...payload, tried: [...events] });
  };
  try {
    // A submission file comes with the job, so its path is not the job's to choose.
    if (!file) requireTrust(profile, context.config);
    const runner = await openLocalRunner([profile], { benchRoot: cache.folder, workspaces, capacity, host });
    await runner.run({ id: '', profile, contents, earlier, emit, signal }).finally(() => runner.close());
  } catch (error) {
    if (signal.aborted) await updated;
    signal.throwIfAborted();
    emit(failedJob(error, host));
  }
  return events;
}

/** A job is a stranger to the worker, whatever its coordinator approved. */
function requireTrust(profile: Profile, config: Config): void {
  const requests = unapprovedRequests(config, { profiles: [profile] });
  if (requests.length === 0) return;
  throw new UsageError(
    `The worker does not grant this unasked. ${describeRequests(requests)}\n`,
    "Put the same profile in the worker's own settings file, or start it with --trust-bench.",
  );
}

async function certify(payload: CertifyJob, context: JobContext): Promise<CertifyJobResult['evidence']> {
  const { workspaces, cache, capacity, signal } = context;
  const inputs = await unpackCase<CertificateInputs>(payload.case, cache);
  return examineCase(inputs, payload.known, workspaces, () =>
    runCertificateChecks(inputs, payload.options, { workspaces, signal, force: true, inTurn: capacity.checks }),
  );
}

async function build(
  payload: BuildJob,
  { workspaces, versions, cache, capacity, signal }: JobContext,
): Promise<string> {
  const states = await unpackStates(payload.states, cache);
  const tools = { workspaces, versions, signal, onStep: () => undefined };
  return packBuilt(await capacity.checks(() => buildCase(states, payload.options, tools)), states);
}
