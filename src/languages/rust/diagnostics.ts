import {
  CORRECT,
  INSTALL,
  NEEDS_C_COMPILER,
  NEEDS_PLUG_IN,
  nothingRan,
  nothingReported,
  UPGRADE,
  type BuildError,
  type Symptom,
} from '../api/diagnostics';

export const buildErrors: BuildError[] = [
  {
    pattern: /^error(?:\[E\d+\])?: (?<message>.*)\n +--> (?<file>.+?):(?<line>\d+):\d+/gm,
    stoppedBuild: (run) =>
      nothingRan(run) || (/^error: could not compile `/m.test(run.output) && run.reported.length > 1),
  },
  { pattern: /^(?<file>\S+\.rs):(?<line>\d+):\d+: error(?:\[E\d+\])?: (?<message>.*)/gm, stoppedBuild: nothingRan },
  {
    pattern: /^(?<message>error: (?:could not compile `|failed to (?:parse manifest|run custom build command)).*)$/gm,
    stoppedBuild: (run) => nothingReported(run) && run.programs.includes('cargo'),
  },
];

export const symptoms: Symptom[] = [
  { pattern: /no matching package named `(.+?)` found|failed to download `.+?`/g, missing: 'package', remedy: INSTALL },
  { pattern: /linker `.+?` not found/g, remedy: NEEDS_C_COMPILER },
  { pattern: /requires rustc \d\S*|feature `edition\d+` is required|older than the `\d+` edition/g, remedy: UPGRADE },
  { pattern: /failed to parse the `edition` key|lock file version `?\d+`? (?:requires|was found)/g, remedy: UPGRADE },
  { pattern: /toolchain '.+?' is not installed|rustup could not choose a version/g, remedy: 'Install that toolchain.' },
  { pattern: /'[\w.-]+' is not installed for the toolchain/g, remedy: 'Add it with `rustup component add`.' },
  { pattern: /no such command: `.+?`/g, remedy: NEEDS_PLUG_IN },
  { pattern: /cannot create the lock file (\S+) because --\w+/g, missing: 'file', remedy: CORRECT },
  { pattern: /no test target named `(.+?)`/g, missing: 'package', remedy: CORRECT },
];
