import { setMaxListeners } from 'node:events';
import type { UnsavedFiles } from '../../bench/changes/change-bench';
import type { RunSettings } from '../../bench/settings/settings';
import type { CertifyOptions } from '../../core/certificate';
import { ExpectedError, hasCode, messageOf, UsageError } from '../../core/errors';
import { Repository } from '../../execution/git/repository';
import type { Host } from '../../runs/engine/run-request';
import { tryLock } from '../../support/disk/lock';
import { ensureStateFolder } from '../../support/disk/state-folder';
import type { DraftTools } from '../certify/draft/tools';
import { rejectionFor, type BuildOptions, type Rejection } from './build-case';
import { openLocalBuilder, type Builder, type BuilderRequest } from './builder';
import { CaseIds } from './case-ids';
import type { Candidate } from './find/find-candidates';
import { noteOnMutants } from './mutation-bar';
import { OUTCOME_VERSION, type Outcome } from './outcome';
import type { MiningPlan } from './plan';
import { progressOf, type Progress } from './progress';
import { record } from './record';
import { keyOf, lockFile, MINING_FOLDER, readOutcomes } from './store';
import { removeTrialBenches } from './trial-bench';
import { tryCandidate, type Workshop } from './try-candidate';

const KEY_NOT_PRIVATE =
  'Mined cases do not keep an answer key private: each names its commit, and a later fixture has the earlier fixes and their tests.';

export type MiningEvent =
  | { kind: 'stepped'; candidate: Candidate; step: string }
  /** It is stored by now, and a kept case is in the bench. */
  | { kind: 'ended'; outcome: Outcome; progress: Progress }
  | { kind: 'warning_raised'; message: string };

export interface MiningRequest {
  plan: MiningPlan;
  /** What the author gives for every commit, in place of or besides what is inferred. */
  corrections?: Omit<BuildOptions, 'track'>;
  options: CertifyOptions;
  settings: RunSettings;
  host: Pick<Host, 'environment' | 'reportBug' | 'progress'>;
  unsaved?: UnsavedFiles;
  /** With these, a model writes the request of each kept case. */
  draftTools?: DraftTools;
  /** By default, all runs on this machine. */
  openBuilder?: (request: BuilderRequest) => Promise<Builder>;
  /** Cancelling rejects. The cases that were finished stay. */
  signal: AbortSignal;
  onEvent?: (event: MiningEvent) => void;
}

/** Tries the plan's candidates until its limit is reached. Gives their outcomes in the order in which they ended. */
export async function mine(request: MiningRequest): Promise<Outcome[]> {
  const { location } = request.plan;
  await ensureStateFolder(location.root, MINING_FOLDER);
  const lock = await tryLock(lockFile(location.root), request.signal);
  if (!lock) throw new UsageError('This bench is being mined already.', 'Wait for that to end, or cancel it.');
  try {
    await removeTrialBenches(location);
    return await mineAlone({ ...request, signal: AbortSignal.any([request.signal, lock.lost]) });
  } finally {
    await removeTrialBenches(location).finally(() => lock.release());
  }
}

async function mineAlone(request: MiningRequest): Promise<Outcome[]> {
  const { plan, options, settings, host, onEvent, openBuilder = openLocalBuilder } = request;
  const { location, track, limit = Infinity } = plan;
  const failure = new AbortController();
  const signal = AbortSignal.any([request.signal, failure.signal]);
  setMaxListeners(0, signal);
  const { environment, progress } = host;
  const repository = await Repository.open(plan.repository, environment, signal);
  const warn = (message: string): void => onEvent?.({ kind: 'warning_raised', message });
  if (location.answerKey !== null) warn(KEY_NOT_PRIVATE);
  const builder = await openBuilder({ location, options, settings, environment, signal, warn, progress });
  const buildOptions = { ...request.corrections, track };
  const solverContextCharacters = options.max_context_chars;
  const drafting = request.draftTools && { ...request.draftTools, solverContextCharacters, signal };
  const workshop = { plan, repository, builder, ids: new CaseIds(location, track), buildOptions, options, drafting };

  const waiting = stillPending(plan);
  const [outcomes, started]: [Outcome[], number] = [[], Date.now()];
  let [kept, underWay] = [0, 0];
  // No more start than could be kept, so the newest are kept and no work is thrown away.
  const work = async (): Promise<void> => {
    for (let next; kept + underWay < limit && (next = waiting.shift());) {
      underWay++;
      const outcome = await mineOne(workshop, next, { ...request, signal });
      underWay--;
      outcomes.push(outcome);
      if (outcome.status === 'kept') kept++;
      const counts = { kept, rejected: outcomes.length - kept, left: waiting.length + underWay };
      onEvent?.({ kind: 'ended', outcome, progress: progressOf(counts, (Date.now() - started) / 1000, limit) });
    }
  };
  const workers = Array.from({ length: builder.jobs }, work);
  try {
    await Promise.all(workers);
    return outcomes;
  } finally {
    failure.abort();
    await Promise.allSettled(workers);
    await builder.close();
  }
}

/** Another mining may have ended between the plan and the lock. */
function stillPending({ location, folder, pending, at }: MiningPlan): Candidate[] {
  const since = new Set(readOutcomes(location.root).flatMap((outcome) => (outcome.at >= at ? keyOf(outcome) : [])));
  return pending.filter(({ commit }) => !since.has(keyOf({ commit, folder })));
}

/** Throws only where no other candidate could do better: on cancelling, or where the bench cannot be written. */
async function mineOne(workshop: Workshop, candidate: Candidate, request: MiningRequest): Promise<Outcome> {
  const { plan, host, unsaved, signal, onEvent } = request;
  const { commit, subject, date, patch } = candidate;
  const [lines, started] = [[`${commit} ${subject}`, ''], Date.now()];
  const step = (text: string): void => onEvent?.({ kind: 'stepped', candidate, step: text });
  const write = (...more: string[]): void => void lines.push(...more);
  const result = await tryCandidate(workshop, candidate, { step, write }).catch((error: unknown): Rejection => {
    signal.throwIfAborted();
    if (error instanceof ExpectedError) return rejectionFor(error);
    if (hasCode(error, 'ENOSPC', 'EDQUOT')) throw error;
    host.reportBug(error);
    write(error instanceof Error ? (error.stack ?? '') : '');
    return { cause: 'fault', reason: messageOf(error) };
  });
  // A check that was cancelled may look like one that failed.
  signal.throwIfAborted();
  const made = 'draft' in result ? result : undefined;
  const { cause = null, reason = null } = 'cause' in result ? result : {};
  const outcome: Outcome = {
    version: OUTCOME_VERSION,
    commit,
    folder: plan.folder,
    subject,
    date,
    patch,
    track: plan.track,
    status: made ? 'kept' : 'rejected',
    cause,
    reason,
    case_id: made?.draft.fields.id ?? null,
    notes: made?.notes ?? [],
    weakness: (made && noteOnMutants(made.certificate)) ?? undefined,
    drafting: made?.drafting,
    seconds: (Date.now() - started) / 1000,
    at: Date.now(),
  };
  write('', ...outcome.notes, made ? `Kept as ${outcome.case_id}.` : `Rejected: ${reason}`, '');
  const recording = { location: plan.location, outcome, log: lines.join('\n'), made, unsaved, signal, onStep: step };
  return (await record(recording)) ? outcome : mineOne(workshop, candidate, request);
}
