import type { TestResult } from '../../core/check';
import type { FileTree } from '../../core/files';
import type { CommandOutcome, Environment } from '../../core/workspace';

/**
 * A test runner. It is found by watching it start: every command gets the hooks of the fixture's languages, and a hook
 * writes to the folder CASEWRIGHT_REPORTS. A hook removes that variable before tests run, and does nothing without it,
 * so that what the tests themselves start is not watched.
 */
export interface Runner {
  name: string;
  /** The files of its language's `hooks/` folder that it needs. */
  hooks: string[];
  /** Programs to stand in for on the PATH, each with its script in `hooks/`. See `api/hooks/shim.sh`. */
  shims?: Record<string, string>;
  /** The variables that load its hooks. */
  environment?(context: HookContext): Environment;
  /** Prepares the workspace for a command. Earlier commands may have left links anywhere in it. */
  prepare?: (context: HookContext) => void | Promise<void>;
  /** One report for each time that it was called to run tests. Building or listing them is not running them. */
  read(context: ReadContext): Promise<TestReport[]>;
  /** Matches the summary that it prints after at least one test. It is the evidence where no hook could be loaded. */
  summary: RegExp;
  /** The command without the failing tests, where the runner has a way to say so. */
  leaveOut?(command: string, failing: string[], passing: string[]): string;
  /**
   * Files for the hooks' folder, by name, that make its hook run only these tests, whatever command starts it. It may
   * run more of the command's tests. A hook that finds a file named `bail` there may stop at the first failure.
   */
  select?(tests: SelectedTest[], root: string): Record<string, string>;
}

/** A test as it was reported. All cases of its parent are run with it. */
export type SelectedTest = Pick<ReportedTest, 'name' | 'suite' | 'parent'>;

export interface HookContext {
  root: string;
  hooksFolder: string;
  /** What the command would get without hooks. */
  environment: Environment;
  /** The digest of the image that the command runs in. */
  image?: string;
  /** The untouched fixture, with its hidden files. */
  fixture: FileTree;
  /** Runs a shell line in the sandbox, without hooks. */
  run: (line: string) => Promise<CommandOutcome>;
}

export interface ReadContext {
  written: HookFiles;
  /** The start and end of both streams. */
  output: string;
  /** The command's. Null after a timeout. */
  exitCode: number | null;
  fixture: FileTree;
  /** The fixture with the submission's changes. A file that it left alone is the same object in both. */
  files: FileTree;
  /** An absolute path, made relative to the workspace. Empty for one outside it, which may differ from run to run. */
  relative: (file: string) => string;
  /** The text of a file in the workspace, by its absolute path. */
  textAt(file: string): string | null;
  /** Whether this is a test file that the submission left as it was. */
  isCasesTest(file: string): boolean;
  /** The text of each such file in a folder, which is given by its absolute path. */
  casesTestsIn: (folder: string) => string[];
}

/** The files that hooks wrote, named `<name>.<kind>`. One of the kind `stderr` is added to the command's output. */
export interface HookFiles {
  /** The names of the files of one kind, with the numbers in them in rising order. */
  list(kind: string): string[];
  /** Nothing, where there is no such file. */
  lines(name: string, kind: string): AsyncIterable<string>;
  firstLine(name: string, kind: string): Promise<string | null>;
  text(name: string, kind: string): Promise<string | null>;
}

/** A file as the runner names it, and a line. Lists of frames start with the innermost. */
export type Frame = [file: string, line: number];

export interface ReportedTest extends Omit<TestResult, 'location'> {
  frames: Frame[];
  /** Tells apart tests of one name. It is the test's file, relative to the workspace, where that is known. */
  suite?: string;
  /** The test that this is one case of, such as a function with parameters. Its cases may be named after any data. */
  parent?: string;
  /**
   * For a row whose name need not appear in another run, such as a subtest or a file that did not load: the name that
   * an answer must pass in its place, or null for none.
   */
  standsFor?: string | null;
}

/** What one call of a runner did. */
export interface TestReport {
  finished: boolean;
  /** The runner's own exit status was a failure, where that is known. */
  exitedBadly: boolean;
  tests: ReportedTest[];
  /** Where the process was told to exit with 0. */
  exit: Frame[];
  /** `what` is a clause without its subject: "replaces TestCase.assertEqual". */
  tampering: { what: string; frames: Frame[] }[];
  /** Files of the workspace in whose place the tests loaded an installed copy. */
  copies: { file: string; loaded: string; differs: boolean }[];
}

export function newReport(): TestReport {
  return { finished: false, exitedBadly: false, tests: [], exit: [], tampering: [], copies: [] };
}

export function isFailure({ outcome }: Pick<TestResult, 'outcome'>): boolean {
  return outcome === 'failed' || outcome === 'errored';
}

/** The frames of a printed stack, in the order of the text. Each alternative of the pattern captures a file and a line. */
export function framesIn(stack: string, pattern: RegExp): Frame[] {
  return [...stack.matchAll(pattern)].map((match) => {
    const [file = '', line] = match.slice(1).filter((group) => group !== undefined);
    return [file, Number(line)];
  });
}

/** A regular expression that matches any name but these. */
export function noneOf(names: string[]): string {
  return `^(?!(${[...new Set(names)].map(escaped).join('|')})$)`;
}

/** The names to select these tests by. */
export function namesOf(tests: SelectedTest[]): string[] {
  return [...new Set(tests.map(({ name, parent }) => parent ?? name))];
}

/** A regular expression that matches just these names. */
export function oneOf(names: string[]): string {
  return `^(${names.map(escaped).join('|')})$`;
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
