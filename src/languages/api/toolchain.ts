import type { Dependencies } from '../../core/case';
import type { FileTree } from '../../core/files';
import type { Environment, WorkspaceContents } from '../../core/workspace';
import type { SimpleCommand } from '../../support/shell/shell-line';
import type { RegistryReader } from './registries';

/** What the sandbox, `doctor` and the exports must know about a language's programs. */
export interface Toolchain {
  /** Each program, with what to do where it is missing. */
  programs: Record<string, string>;
  /** The programs that Windows knows by other names, each with those names, the likeliest first. */
  onWindows?: Record<string, string[]>;
  /** What a command needs, for `doctor`, where that is more than its program answering `--version`. */
  needs?(command: SimpleCommand): Need[];
  /** What the machine must have to install a case's dependencies, for `doctor`. */
  needsToInstall?(dependencies: Dependencies): Need[];
  /** Shell lines that print the version of what runs the language's code, also behind `make` or a script. */
  versions: Record<string, string>;
  /** Where an agent could read another release of a project, besides its workspace. */
  installedCode?: {
    /** A shell line that prints one folder on each line. */
    folders: string;
    /** Patterns for the files to search, where a release does not keep the names of the sources. */
    names?: string[];
  };
  /** Formatters and linters, as a command begins with them. */
  styleTools?: string[];
  /** Matches the start of a command that only launches the tool named after it. */
  launcher?: RegExp;
  /** The programs that run the script named by their first operand. */
  interpreters?: RegExp;
  /** The options whose value is text or an output, and no file to be read. */
  textOptions?: [program: RegExp, option: RegExp];
  /** The programs that take a bare word as a filter, and never as a folder. */
  takesFilters?: RegExp;

  /** Variables that say where it is installed, each with its usual place in the home folder. */
  folders?: Record<string, string | null>;
  /** Other parts of the home folder that commands must see. */
  inHome?: string[];
  /** What else commands must see, given the installations that the PATH leads to. */
  companions?(environment: Environment, installations: string[]): string[];
  /** Matches the names of the host's variables that choose a version or a compiler. */
  choices?: RegExp;
  /** Set for every command, so that a verdict does not depend on whose machine it is. */
  environment?(host: Environment): Environment;
  /** Leads tools that do not go by HOME to a command's own home folder. */
  atHome?(home: string): Environment;
  /** Changes what `environment` fixes, so that certifying can find tests that depend on it. */
  vary?(seed: number): Environment;
  /** Makes its tools fail at once without the network. */
  offline?: Environment;
  /** The user's settings for each of its package managers. Only fetching and setup commands get them. */
  registries?: RegistryReader[];
  /** Credentials that lie among the toolchain's files, or outside the home folder. */
  secrets?(host: Environment): string[];
  setup?: SetupSupport;
  image: Image;
}

/** How a case's setup commands install with this toolchain. */
export interface SetupSupport {
  /** A shell line whose output changes with the toolchain. */
  versionLine?: string;
  /** The folder in the home folder that gets installed programs. */
  programs?: string;
  /** Sends what is installed to this home folder, and finds it there later. */
  environment?(home: string): Environment;
  /** Folders of the toolchain that installing writes to. What it writes there is thrown away. */
  scratchFolders?(environment: Environment): string[];
}

/** The language's part of the default image and of an exported task's Dockerfile. */
export interface Image {
  /** The lines that add the toolchain. `mentions` looks in the case's commands, and in the names and texts of its files. */
  tools?(mentions: (words: RegExp) => boolean, dependencies?: Dependencies): string[];
  /** The lines that fetch an exported fixture's dependencies. */
  dependencies?(contents: Pick<WorkspaceContents, 'use'> & { files: FileTree }): string[];
  /** Whether those lines come before these setup commands. The default is no. */
  precedes?(setupCommands: string[], dependencies?: Dependencies): boolean;
  /** The programs that the image then has. */
  programs: string[];
}

export interface Need {
  subject: string;
  /** A shell line that succeeds where the need is met, and prints a version if it can. */
  probe: string;
  remedy: string;
}

/** The status of a probe that finds nothing, as in a shell. */
export const NOT_FOUND = 127;

export const C_COMPILER: Need = {
  subject: 'C compiler',
  probe: '${CC:-$(command -v cc || echo gcc)} --version',
  remedy: "Install gcc or clang: Rust links with it, and Go's -race needs it.",
};
