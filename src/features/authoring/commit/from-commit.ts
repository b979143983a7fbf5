import type { BenchLocation } from '../../../bench/cases/bench';
import { defineCase } from '../../../bench/cases/definition';
import { markGenerated } from '../../../bench/cases/generated-request';
import type { RunSettings } from '../../../bench/settings/settings';
import type { Case } from '../../../core/case';
import { applyChanges } from '../../../core/change-set';
import type { CheckResult } from '../../../core/check';
import { ExpectedError, UsageError } from '../../../core/errors';
import { unlessAborted } from '../../../core/waiting';
import type { Environment, WorkspaceFactory } from '../../../core/workspace';
import { Repository } from '../../../execution/git/repository';
import type { InferredEnvironment, ResolveOnce } from '../../../languages/api/inference';
import { workspaceUse } from '../../../languages/lookup';
import { openBenchWorkspaces } from '../../../runs/engine/bench-workspaces';
import { AUTHORS_CODE } from '../../../runs/engine/without-sandbox';
import { readSolutionText } from '../../../solving/submission/read-submission';
import { writeSolution } from '../../../solving/submission/write-solution';
import { fixtureOfFiles } from '../../../support/disk/fixture';
import { hashValue } from '../../../support/disk/hash';
import { parseYaml } from '../../../support/yaml/parse';
import type { CaseFields, CaseName, Proposal } from '../draft';
import { readSnapshot } from '../read-snapshot';
import { candidateCommands } from './candidates';
import { recordedFlips, type Flips } from './flips';
import { fitForHolon } from './for-holon';
import { prove } from './prove';
import { readCommit, type CommitStates } from './read-commit';
import { splitCommit, type Split } from './split-commit';
import { StepError } from './step-error';
import { Trials } from './trials';

export const DEFAULT_SUITE_SECONDS = 300;
const MOST_ENVIRONMENTS = 4;

/** What the author gives in place of, or besides, what is inferred. */
export interface Corrections {
  testCommand?: string;
  setupCommands?: string[];
  packages?: string[];
}

export interface MakingRequest extends CaseName, Corrections {
  hideTests?: boolean;
  maxSuiteSeconds?: number;
  signal: AbortSignal;
  onStep: (step: string) => void;
  onCheck?: (check: CheckResult) => void;
  resolveOnce?: ResolveOnce;
}

export interface CommitRequest extends MakingRequest {
  repository: string;
  commit: string;
  settings: RunSettings;
  environment: Environment;
}

export type ProvenProposal = Proposal & Flips;

interface Making {
  request: MakingRequest;
  states: CommitStates;
  split: Split;
  workspaces: WorkspaceFactory;
}

export async function draftFromCommit(location: BenchLocation, request: CommitRequest): Promise<ProvenProposal> {
  const { settings, environment, signal } = request;
  const notes: string[] = [];
  request.onStep('Reading the commit');
  const repository = await Repository.open(request.repository, environment, signal);
  const states = await readCommit(repository, request.commit, notes);
  const warn = (warning: string): void => void notes.push(warning);
  const workspaces = await openBenchWorkspaces(
    location,
    settings,
    { environment, warn, progress: request.onStep },
    AUTHORS_CODE,
  );
  const made = await draftFromStates(states, request, workspaces).finally(() => workspaces.close());
  return fitForBench(location, { ...made, notes: [...notes, ...made.notes] });
}

/** Runs the state after the commit and the one before, and refuses unless a test goes from failing to passing. */
export async function draftFromStates(
  states: CommitStates,
  request: MakingRequest,
  workspaces: WorkspaceFactory,
): Promise<ProvenProposal> {
  const { hideTests = false } = request;
  const notes: string[] = [];
  const split = await splitCommit(states, hideTests, notes);
  if (hideTests && split.tests.length === 0)
    throw new UsageError('The commit changes no test, so there is none to hide.', 'Keep the tests visible.');
  try {
    const made = await draftInEnvironment({ request, states, split, workspaces });
    return { ...made, notes: [...notes, ...made.notes] };
  } catch (error) {
    throw error instanceof StepError ? error.explainedBy(states.lacking) : error;
  }
}

export async function fitForBench(location: BenchLocation, made: ProvenProposal): Promise<ProvenProposal> {
  return (await readSnapshot(location)).manifest.isForHolon ? { ...made, ...fitForHolon(made) } : made;
}

/** A repository seldom declares all that its tests need, so their complaints go back to the language. */
async function draftInEnvironment(making: Making): Promise<ProvenProposal> {
  const complaints: string[] = [];
  let inferred = await inferEnvironment(making, complaints);
  for (let round = 1; ; round++) {
    const tried = inferred;
    const canMend = async (more: string[]): Promise<boolean> => {
      if (round >= MOST_ENVIRONMENTS) return false;
      complaints.push(...more);
      inferred = await inferEnvironment(making, complaints);
      return contentOf(inferred) !== contentOf(tried);
    };
    const made = await draftWith(making, tried, canMend);
    if (made) return made;
  }
}

async function inferEnvironment(
  { request, states, split, workspaces }: Making,
  complaints: string[],
): Promise<InferredEnvironment> {
  const { packages = [], signal, onStep, resolveOnce } = request;
  const { language, files } = split;
  if (!language?.authoring.inferEnvironment) {
    if (packages.length === 0) return {};
    throw new UsageError(
      `--package has no effect on a ${language?.title ?? 'such a'} project.`,
      'Use --setup-command.',
    );
  }
  const inferring = language.authoring.inferEnvironment({
    files,
    solved: new Map([...applyChanges(files, split.solution), ...split.placed]),
    changedSuites: split.suites.filter((suite) => split.tests.includes(suite)),
    date: String(states.origin.date).slice(0, 'YYYY-MM-DD'.length),
    version: states.version,
    packages,
    complaints,
    withRegistries: (tree, work) => workspaces.withRegistries(tree, work),
    onStep,
    resolveOnce,
  });
  return unlessAborted(inferring, signal).catch((error: unknown) => {
    if (!(error instanceof ExpectedError) || !request.setupCommands?.length) return asDependencyStep(error);
    return {
      notes: [
        `Only your setup commands install anything, since the dependencies could not be inferred. ${error.message}`,
      ],
    };
  });
}

/** Null where the environment is to be made again. */
async function draftWith(
  { request, states, split, workspaces }: Making,
  inferred: InferredEnvironment,
  canMend: (complaints: string[]) => Promise<boolean>,
): Promise<ProvenProposal | null> {
  const { id, track, hideTests = false, maxSuiteSeconds = DEFAULT_SUITE_SECONDS, signal, onStep } = request;
  const files = new Map([...split.files, ...(inferred.files ?? [])]);
  const hidden = split.hidden.size > 0 ? split.hidden : null;
  const solution = writeSolution(split.solution);
  const isArtifact = solution.startsWith('--- FILE:');
  const own = environmentKeys(inferred, request.setupCommands ?? [], states.version);
  const fields: CaseFields = {
    id,
    track,
    language: split.language?.name,
    user_request: states.request,
    allowed_paths: split.allowedPaths,
    protected_paths: split.protectedPaths,
    solution_paths: isArtifact ? split.solution.map(({ path }) => path) : undefined,
    verifier: { commands: [] },
    'x-casewright': own,
  };
  const candidates = candidateCommands({ ...split, files }, { ...request, build: inferred.build });
  const [definition, fixture] = [definitionOf(fields), fixtureOfFiles(files, hidden)];

  onStep('Fetching the dependencies');
  const [widest] = [...candidates.hidden, ...candidates.visible];
  const use = workspaceUse(definition.task, widest?.commands ?? []);
  const contents = { fixture, files: new Map(), setupCommands: definition.task.setup_commands, use };
  await (await workspaces.open(contents, signal).catch(asDependencyStep)).dispose();

  const base = { definition, fixture, solution, workspaces, signal };
  const trials = new Trials(base, readSolutionText(solution, files), request.onCheck);
  const proof = await prove(trials, { candidates, hideTests, maxSuiteSeconds, onStep, canMend });
  if (!proof) return null;
  const { verifier, flips, leftOut, partialSuite } = proof;
  const source = {
    ...states.origin,
    ...recordedFlips(flips),
    left_out: leftOut.length > 0 ? leftOut : undefined,
    partial_suite: partialSuite,
  };
  const onlyPatch =
    'Whole text files cannot say this solution, so the case has no solution_paths and cannot run under the artifact protocol.';
  const generated_request = markGenerated('commit', states.request);
  return {
    draft: {
      fields: { ...fields, verifier, 'x-casewright': { ...own, generated_request, source } },
      files,
      hidden,
      solution,
    },
    notes: [...(isArtifact ? [] : [onlyPatch]), ...(inferred.notes ?? []), ...proof.notes],
    ...flips,
  };
}

function environmentKeys(
  inferred: InferredEnvironment,
  given: string[],
  version: string | null,
): Record<string, unknown> {
  const setup = [...(inferred.setup ?? []), ...given];
  const dependencies = { ...(setup.length > 0 && version && { version }), ...inferred.dependencies };
  return { ...(Object.keys(dependencies).length > 0 && { dependencies }), ...(setup.length > 0 && { setup }) };
}

function contentOf({ dependencies, setup, files, build }: InferredEnvironment): string {
  return hashValue([dependencies, setup, [...(files ?? [])], build]);
}

function asDependencyStep(error: unknown): never {
  throw error instanceof ExpectedError ? new StepError('dependencies', error.message) : error;
}

function definitionOf(fields: CaseFields): Case {
  const { root } = parseYaml(JSON.stringify({ ...fields, fixture: `fixtures/${fields.id}` }));
  if (!root) throw new Error('A draft is not valid YAML.');
  return defineCase(root, fields.track).definition;
}
