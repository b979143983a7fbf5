import { mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { textFile, type FileState, type FileTree } from '../../core/files';
import type { CommandOutcome, Environment, Workspace } from '../../core/workspace';
import { installedPath } from '../../installation';
import type { Language } from '../../languages/api/language';
import { writeTree } from '../../support/disk/write-tree';
import { parseShellLine } from '../../support/shell/shell-line';
import type { HookFiles } from '../../languages/api/runner';
import { unlessUnreachable } from '../../support/disk/optional';
import type { RunnersTest } from '../common/evidence';
import { openHookFiles } from './report-folder';

export interface InstalledHooks {
  environment: Environment;
  /** Opens what the hooks wrote, once the command has ended. */
  written(): HookFiles;
}

export interface HookRequest {
  workspace: Workspace;
  languages: Language[];
  command: string;
  environment: Environment;
  fixture: FileTree;
  signal: AbortSignal;
  only?: RunnersTest[];
  /** A runner may stop at the first failed test. */
  bails?: boolean;
}

/** These stop reading early, which would kill a runner before it has reported. */
const IMPATIENT = ['grep', 'egrep', 'head'];
const PREPARING_SECONDS = 120;

const texts = new Map<string, string>();

/** Each command gets new copies, so that nothing an earlier one wrote can reach it. */
export async function installHooks(request: HookRequest): Promise<InstalledHooks> {
  const { workspace, languages, environment, fixture, signal } = request;
  const hooks = languages.flatMap(({ name, runners }) =>
    runners
      .flatMap((runner) => runner.hooks)
      .map((hook) => [`hooks/${hook}`, compose(`${name}/hooks/${hook}`)] as const),
  );
  const shims = await shimsFor(request);
  const kit = mkdtempSync(path.join(workspace.sideFolder, 'check-'));
  await writeTree(kit, new Map([...hooks, ...shims, ...selectionFiles(request)]), ['reports']);

  const run = (command: string): Promise<CommandOutcome> =>
    workspace.run({ command, timeoutSeconds: PREPARING_SECONDS, signal });
  const { root, image } = workspace;
  const context = { root, image, hooksFolder: path.join(kit, 'hooks'), environment, fixture, run };
  const runners = languages.flatMap((language) => language.runners);
  for (const prepare of new Set(runners.map((runner) => runner.prepare))) await prepare?.(context);
  const variables = runners.flatMap((runner) => Object.entries(runner.environment?.(context) ?? {}));
  const bins = new Set([...shims.keys()].map((shim) => path.join(kit, path.dirname(shim))));
  const reportsFolder = path.join(kit, 'reports');
  const PATH = [...bins, environment.PATH].join(path.delimiter);
  const made = realpathSync(reportsFolder);
  // A command could put a link to a folder that it cannot see in the place of this one.
  const isIntact = (): boolean => unlessUnreachable(() => realpathSync(reportsFolder)) === made;
  return {
    environment: { ...Object.fromEntries(variables), PATH, CASEWRIGHT_REPORTS: reportsFolder },
    written: () => openHookFiles(isIntact() ? reportsFolder : null),
  };
}

/** A runner that cannot select, or of whose tests none is selected, runs whole. */
function selectionFiles({ languages, workspace, only = [], bails }: HookRequest): [string, FileState][] {
  const files = languages
    .flatMap(({ runners }) => runners)
    .flatMap((runner) => {
      const tests = only.filter((test) => test.runner === runner.name);
      return tests.length > 0 ? Object.entries(runner.select?.(tests, workspace.root) ?? {}) : [];
    });
  if (bails) files.push(['bail', '']);
  return files.map(([name, text]) => [`hooks/${name}`, textFile(text)]);
}

/** Each language has a folder of its own, since a shim takes its folder off the PATH. */
async function shimsFor({ languages, command, workspace, signal }: HookRequest): Promise<FileTree> {
  const wanted = [
    ...languages.flatMap(({ name, runners }) =>
      runners
        .flatMap(({ shims = {} }) => Object.entries(shims))
        .map(([program, script]) => ({ name, program, script })),
    ),
    ...IMPATIENT.filter((program) => endsPipes(program, command)).map((program) => ({
      name: 'api',
      program,
      script: 'drain-shim.sh',
    })),
  ];
  // A shim for a missing program would make `command -v` find it.
  const installed = await workspace.programsAmong(
    wanted.map(({ program }) => program),
    signal,
  );
  return new Map(
    wanted
      .filter(({ program }) => installed.has(program))
      .map(({ name, program, script }) => [
        `bin/${name}/${program}`,
        compose('api/hooks/shim.sh', `${name}/hooks/${script}`),
      ]),
  );
}

/** Whether the line calls the program, and only ever right behind a pipe. */
function endsPipes(program: string, line: string): boolean {
  const piped = line.match(new RegExp(`(?<!\\|)\\|\\s*${program}\\b`, 'g'))?.length;
  return piped === parseShellLine(line).filter((command) => command.program === program).length;
}

function compose(...parts: string[]): FileState {
  return textFile(parts.map(textOfPart).join(''), 'executable');
}

function textOfPart(part: string): string {
  const text =
    texts.get(part) ?? readFileSync(installedPath('dist', 'languages', part), 'utf8').replaceAll('\r\n', '\n');
  texts.set(part, text);
  return text;
}
