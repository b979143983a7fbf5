import path from 'node:path';
import type { Config } from '../../../bench/settings/config';
import { findProfile } from '../../../bench/settings/find-profile';
import { UsageError } from '../../../core/errors';
import type { Profile } from '../../../core/profile';
import { count } from '../../../core/wording';
import type { Candidate, Filters } from '../../../features/mine/find/find-candidates';
import { countRejections, funnelOf } from '../../../features/mine/funnel';
import type { MiningRequest } from '../../../features/mine/mine';
import type { Outcome } from '../../../features/mine/outcome';
import { describeDisk, planMining, type MiningPlan } from '../../../features/mine/plan';
import { logFile } from '../../../features/mine/store';
import { AUTHORS_CODE } from '../../../runs/engine/without-sandbox';
import { certifyOptionsOf, type CertifyOptionFlags } from '../common/certify-options';
import type { Invocation, Output } from '../common/command';
import { correctionsOf, type CorrectionFlags } from '../common/commit-options';
import { MiningProgress, renderCandidates, renderFunnel } from '../terminal/mining';
import { printable } from '../terminal/style';

export interface MineFlags extends Omit<Filters, 'paths'>, CorrectionFlags, CertifyOptionFlags {
  repo: string;
  track: string;
  limit?: number;
  dryRun?: boolean;
  retry?: boolean;
  path?: string[];
  draftRequests?: boolean;
  profile?: string;
}

export async function mineRepository(invocation: Invocation, flags: MineFlags): Promise<Output> {
  const { track, limit, retry, dryRun = false } = flags;
  const profile = await chooseDrafter(invocation, flags);
  const config = await invocation.trustedConfig(
    dryRun ? { key: true } : { key: true, commands: true, profiles: profile ? [profile] : [] },
  );
  const { root, answerKey } = await invocation.bench();
  const plan = await planMining({
    location: { root, answerKey },
    repository: path.resolve(flags.repo),
    filters: { ...flags, paths: flags.path },
    track,
    limit,
    retry,
    environment: invocation.host.environment,
    signal: invocation.signal,
  });
  const { search, pending, earlier, disk } = plan;
  const listed = dryRun ? pending.slice(0, limit) : [];
  const outcomes =
    dryRun || pending.length === 0 ? [] : await mineWithProgress(invocation, { config, plan, profile }, flags);
  const all = [...outcomes, ...earlier].sort((a, b) => b.date.localeCompare(a.date));
  const funnel = funnelOf(search.commits, search.candidates.length, all);
  const rejections = countRejections(root, all);
  return {
    json: {
      candidates: [...listed.map(asUntried), ...all.map((each) => asTried(root, each, earlier.includes(each)))],
      funnel,
      passed_over: search.passedOver,
      rejections,
      disk: { bytes_per_case: disk.bytesPerCase, cases: disk.cases, free_bytes: disk.freeBytes },
    },
    text: () => (dryRun ? renderCandidates(plan, listed) : renderFunnel(plan, funnel, rejections, outcomes)),
  };
}

/** Also says what it will be sent. */
async function chooseDrafter(
  invocation: Invocation,
  { draftRequests, profile: name }: MineFlags,
): Promise<Profile | null> {
  if (!draftRequests && name !== undefined)
    throw new UsageError('--profile has no effect here.', 'Add --draft-requests.');
  if (!draftRequests) return null;
  const config = await invocation.validConfig();
  const chosen = name ?? config.defaultProfile;
  if (!chosen) throw new UsageError('Nothing says who should draft the requests.', 'Give --profile NAME.');
  const profile = findProfile(config, chosen);
  const { describeDisclosure } = await import('../../../features/draft-request/disclosure');
  invocation.log(printable(describeDisclosure(profile)));
  return profile;
}

async function mineWithProgress(
  invocation: Invocation,
  { config, plan, profile }: { config: Config; plan: MiningPlan; profile: Profile | null },
  flags: MineFlags,
): Promise<Outcome[]> {
  const [{ host, signal, warn }, { settings }] = [invocation, config];
  const [corrections, options] = [correctionsOf(flags), certifyOptionsOf(flags, config)];
  invocation.log(`${count(plan.pending.length, 'candidate')} to try. ${describeDisk(plan)}`);
  const { mine } = await import('../../../features/mine/mine');
  const progress = new MiningProgress(process.stderr, plan);
  const log = (line: string): void => progress.log(line);
  const request: MiningRequest = {
    plan,
    corrections,
    options,
    settings,
    host: { ...host, progress: log },
    signal,
    onEvent: (event) => progress.show(event),
  };
  try {
    if (flags.queue) {
      const { openQueueBuilder } = await import('../../../features/queue/queue-builder');
      const queue = { url: flags.queue, environment: host.environment, log };
      request.openBuilder = (wanted) => openQueueBuilder(queue, wanted);
    }
    if (!profile) return await mine(request);
    const { withDraftTools } = await import('../../../features/certify/draft/tools');
    const setting = { location: plan.location, settings, profile, host, permission: AUTHORS_CODE, warn };
    return await withDraftTools(setting, (draftTools) => mine({ ...request, draftTools }));
  } finally {
    progress.stop();
  }
}

function asUntried({ commit, subject, date }: Candidate): object {
  return { commit, status: 'candidate', reason: null, case_id: null, subject, date };
}

function asTried(root: string, outcome: Outcome, earlier: boolean): object {
  const { commit, status, reason, cause, subject, date, notes, seconds, at } = outcome;
  const case_id = status === 'kept' ? outcome.case_id : null;
  return {
    commit,
    status,
    reason,
    case_id,
    subject,
    date,
    cause,
    notes,
    weakness: outcome.weakness ?? null,
    drafted: outcome.drafting?.isDrafted ?? false,
    usage: outcome.drafting?.usage ?? null,
    seconds,
    earlier,
    log: at > 0 ? logFile(root, outcome) : null,
  };
}
