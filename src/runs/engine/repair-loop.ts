import { EnvironmentError } from '../../core/errors';
import type { FileTree } from '../../core/files';
import { isSatisfied } from '../../core/gate';
import type { Grade } from '../../core/grade';
import type { SolveSettings } from '../../core/profile';
import type { Protocol } from '../../core/submission';
import type { GradeRequest } from '../../grading/common/request';
import type { Answer, Driver, Repair } from '../../solving/drivers/driver';
import { formatArtifact } from '../../solving/submission/artifact/format';
import { formatPatch } from '../../solving/submission/patch/format';
import { submitFiles } from '../../solving/submission/read-submission';
import type { Failure } from '../trace/run';
import { failureOf } from '../trace/spending';
import { writeFeedback } from './feedback';
import type { JobRequest } from './job-runner';
import { reuseOrSolve } from './reuse';

export interface RepairLoopOptions extends Omit<JobRequest, 'id' | 'profile'> {
  driver: Driver;
  settings: SolveSettings;
  /** The earlier attempt to continue from, in place of the case's seed. */
  followUp?: Repair;
  /** Runs once the job has started, so that its fault is a result of this version of the case. */
  prepare: () => Promise<unknown>;
  grade: (request: Omit<GradeRequest, 'workspaces'>) => Promise<Grade>;
}

interface Graded {
  answer: Answer;
  grade: Grade;
}

/** Solves and grades a case until no gate fails or the repairs run out. All results are emitted as events. */
export async function runRepairLoop(options: RepairLoopOptions): Promise<void> {
  const { contents, driver, settings, emit, followUp = null } = options;
  const { definition, fixture, fingerprint } = contents;
  const seed = driver.canRepair && !followUp ? definition.key.repair_seed_artifact : null;
  const repairs = driver.canRepair ? Math.max(settings.repair_attempts, seed ? 1 : 0) : 0;
  emit({
    kind: 'job_started',
    definition,
    fingerprint,
    governance_level: driver.governanceLevel,
    max_repair_attempts: repairs,
  });
  await options.prepare();

  emit({ kind: 'attempt_started', origin: seed ? 'seed' : 'first', feedback: followUp?.feedback ?? null });
  const first = seed
    ? seedAnswer(seed, fixture.files, settings.protocol, driver)
    : await solve(options, followUp, null);
  let standing = await gradeAnswer(options, first, null);

  for (let number = 1; number <= repairs && standing.grade.verdict === 'fail'; number++) {
    const feedback = writeFeedback(standing.answer.submission, standing.grade, settings.hidden_feedback);
    emit({ kind: 'attempt_started', origin: 'repair', feedback });
    const failure = failureOf(standing.answer.submission, standing.grade);
    const answer = await solve(options, { number, answer: standing.answer, feedback }, failure);
    standing = await gradeAnswer(options, answer, standing);
  }
}

function solve(options: RepairLoopOptions, repair: Repair | null, failure: Failure | null): Promise<Answer> {
  const { contents, beforePaying, emit, signal } = options;
  const fixture = { ...contents.fixture, hidden: null };
  const request = { task: contents.definition.task, fixture, repair, beforePaying, emit, signal };
  return reuseOrSolve(request, failure, options);
}

/** Grades an answer, and returns the new standing attempt. */
async function gradeAnswer(options: RepairLoopOptions, answer: Answer, standing: Graded | null): Promise<Graded> {
  const { contents, emit, signal } = options;
  const { submission, graphTools } = answer;
  emit({ kind: 'submitted', submission, graph_tools: graphTools });
  const { definition, fixture, solution } = contents;
  const grade = await options.grade({ definition, fixture, solution, submission, graphTools, emit, signal });
  const { checks, ...ruling } = grade;
  const isWorse = standing !== null && grade.verdict === 'fail' && countPassed(grade) < countPassed(standing.grade);
  emit({ kind: 'attempt_graded', ruling, rolled_back: isWorse });
  return isWorse ? standing : { answer, grade };
}

function countPassed({ gates }: Grade): number {
  return Object.values(gates).filter(({ status }) => isSatisfied(status)).length;
}

/** Formats the case's seed as the driver's own reply, so that a repair request shows the right protocol. */
function seedAnswer(seed: Record<string, string>, files: FileTree, protocol: Protocol, driver: Driver): Answer {
  const submission = submitFiles(files, seed);
  if (submission.apply_error) {
    throw new EnvironmentError(
      `The case's repair_seed_artifact does not apply. ${submission.apply_error.message}`,
      'Correct its paths.',
    );
  }
  const text = protocol === 'artifact' ? formatArtifact(seed) : formatPatch(submission.changes);
  return { submission, text, graphTools: driver.idleGraphTools };
}
