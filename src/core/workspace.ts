import type { Case, CaseImage, Dependencies } from './case';
import type { FileTree, Fixture } from './files';
import type { Isolation, UsedImage } from './grade';
import { describeLimit, type LimitName, type ReachedLimit, type ResourceLimits } from './resource-limits';
import type { Versions } from './versions';
import { asSentence, formatSeconds } from './wording';

export type Environment = Readonly<Record<string, string | undefined>>;

export const SANDBOX_MODES = ['auto', 'required', 'container', 'off'] as const;
export type SandboxMode = (typeof SANDBOX_MODES)[number];

export interface WorkspaceOptions {
  /** The host's environment. Commands get an allowlist of it. */
  environment: Environment;
  /** Folders that no command may see, besides other workspaces and credentials: the bench and its answer key. */
  secretFolders: string[];
  /** What every command may read, besides the system, its toolchains and its dependencies. */
  readablePaths?: string[];
  limits?: ResourceLimits;
  /** Whether a case may raise a limit this far. The default is no. It may always lower one. */
  allowsLimit?: (name: LimitName, value: number) => boolean;
  /** Whether install scripts, and these setup commands, get the user's registry credentials. The default is no. */
  trustsScripts?: (setupCommands: string[]) => boolean;
  /** Whether a case may name its image or its Dockerfile. The default is no. */
  trustsImages?: boolean;
  /** Where scratch folders go. Null is the system's temporary folder. */
  workRoot: string | null;
  sandbox: SandboxMode;
  keepWorkspaces: boolean;
  /** Without one, results last only as long as the factory. */
  results?: ResultStore;
  warn: (message: string) => void;
  /** Hears how building or pulling an image goes. */
  progress?: (message: string) => void;
}

/** Creates temporary workspaces that share one sandbox configuration. */
export interface WorkspaceFactory extends Readonly<Pick<WorkspaceOptions, 'secretFolders' | 'warn'>> {
  /** For a case that names no image. */
  readonly isolation: Isolation;
  /** The folder that holds every workspace. */
  readonly scratchArea: string;
  /** Throws an EnvironmentError where the fixture's dependencies cannot be fetched. */
  open(contents: WorkspaceContents, signal: AbortSignal): Promise<Workspace>;
  /** Builds or pulls the image that the case's checks run in. Null where they run in none. */
  imageOf(definition: Case, fixture: Fixture, signal: AbortSignal): Promise<UsedImage | null>;
  /** Fetches nothing, so the answer changes when the case's first workspace fetches its dependencies. */
  versionsOf(definition: Case, fixture: Fixture): Promise<Versions>;
  /** Gives `work` a scratch copy of these files, where commands reach the registries as setup commands do. */
  withRegistries: <T>(files: FileTree, work: (folder: OnlineFolder) => Promise<T>) => Promise<T>;
  /** Whether this path of the machine exists, and commands would see it only if it were among the readable paths. */
  hides(path: string): boolean;
  /** Keeps what commands did, for as long as their environment and sandbox stay the same. */
  readonly results: ResultStore;
  close(): Promise<void>;
}

export interface OnlineFolder {
  readonly root: string;
  run(line: string): Promise<CommandOutcome>;
  /** Empty where the file is missing, or is a link that leads outside. */
  read(file: string): string;
}

export interface ResultStore {
  /** Null unless the value was written with this key. */
  read<T>(name: string, key: string): Promise<T | null>;
  write(name: string, key: string, value: unknown): Promise<void>;
}

export interface WorkspaceContents {
  /** Dependencies are fetched for the untouched fixture, once, whatever `files` declares. */
  fixture: Fixture;
  setupCommands: string[];
  /** The language and commands that will run, if known. Packages of other toolchains are then not fetched. */
  use?: WorkspaceUse;
  /** Where `fixture` is only a part: the files and folders that an image must not put back, and what it is built from. */
  withheld?: { paths: string[]; whole: Fixture };
  files: FileTree;
}

export interface WorkspaceUse {
  /** The name of the case's language, where it is a known one. */
  language: string | null;
  commands: string[];
  /** The case's own. */
  limits?: Partial<ResourceLimits>;
  dependencies?: Dependencies;
  image?: CaseImage;
}

export interface Workspace {
  /** The same path on the host and for a command. */
  readonly root: string;
  /** Another path of `root` for commands, where an image expects the project. */
  readonly alias?: string;
  /** The digest of the image whose tools the commands use. */
  readonly image?: string;
  /** Writable for commands too, but outside `root`: the place for a runner's hooks and reports. */
  readonly sideFolder: string;
  /** The environment that commands start from, for a caller that must extend `PATH` or the like. */
  readonly environment: Environment;
  /** Those of these programs that are on a command's PATH. */
  programsAmong(names: string[], signal: AbortSignal): Promise<Set<string>>;
  /** Rejects only when cancelled, or when the sandbox itself fails. No process outlives it. */
  run(request: CommandRequest): Promise<CommandOutcome>;
  /** The files as they are now, without tool by-products and fetched dependencies, and what `skip` names. */
  snapshot(skip?: (path: string) => boolean): Promise<FileTree>;
  dispose(): Promise<void>;
}

export interface CommandRequest {
  /** A POSIX shell line, run in the workspace's root. */
  command: string;
  timeoutSeconds: number;
  signal: AbortSignal;
  /** Added to the workspace's environment. */
  environment?: Environment;
  input?: string;
  /** Receives all output as it arrives. The outcome keeps only its end. */
  onOutput?: (stream: 'stdout' | 'stderr', text: string) => void;
  /** Extra access for an agent, which checks do not get. Secret folders stay invisible. */
  grants?: Grants;
}

export interface Grants {
  /** The machine's own network, whole. */
  network?: boolean;
  /** A private network, from which a proxy leads to these hosts alone. */
  hosts?: string[];
  readable?: string[];
  writable?: string[];
}

/** As a shell reports a process that was killed, as the kernel does when memory runs out. */
export const KILLED = 137;

export interface CommandOutcome {
  /** Null after a timeout. Death by a signal is 128 plus its number, as in a shell. */
  exitCode: number | null;
  timedOut: boolean;
  durationSeconds: number;
  stdout: string;
  stderr: string;
  /** Set where it used too much. The exit code is then that of a killed process. */
  limit?: ReachedLimit;
  /** What it tried to reach, besides the hosts that it was granted. */
  refusedHosts?: string[];
}

const QUOTED_CHARACTERS = 700;
const COLOURS = /\p{Cc}\[[\d;]*m/gu;
const ERROR_LINE = /^(\w+ |\[)?error/im;

/** What a failed tool said, from its first error on. */
export function complaintOf({ timedOut, limit, durationSeconds, exitCode, stdout, stderr }: CommandOutcome): string {
  if (limit) return `it was ${describeLimit(limit)}.`;
  if (timedOut) return `it did not end in ${formatSeconds(durationSeconds)}.`;
  const streams = [stderr, stdout].map((text) => text.replace(COLOURS, '').trim());
  const output = streams.find((text) => ERROR_LINE.test(text)) ?? streams.find(Boolean) ?? `it exited with ${exitCode}`;
  const start = output.search(ERROR_LINE);
  const words = start < 0 ? output.slice(-QUOTED_CHARACTERS) : output.slice(start, start + QUOTED_CHARACTERS);
  return asSentence(
    words
      .replace(/\s+/g, ' ')
      .replace(/\/\/[^/\s@]+@/g, '//')
      .trim(),
  );
}
