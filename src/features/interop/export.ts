import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { findCase, readDraft } from '../authoring/read-draft';
import { readSnapshot } from '../authoring/read-snapshot';
import type { Bench } from '../../bench/cases/bench';
import { requireCanary } from '../../bench/cases/canary';
import { messageOf, unlessExpectedFault, UsageError } from '../../core/errors';
import type { FileState, FileTree } from '../../core/files';
import { count, listSome } from '../../core/wording';
import { unlessMissing } from '../../support/disk/optional';
import { listTree } from '../../languages/read-tree';
import { requireRelative, writeTree } from '../../support/disk/write-tree';
import { DEFAULT_RUN_SETTINGS, type RunSettings } from '../../bench/settings/settings';
import { openBenchWorkspaces } from '../../runs/engine/bench-workspaces';
import { selectCases } from '../../runs/engine/select-cases';
import { findPlugins } from '../../solving/plugins/find-plugins';
import { concealEvents, concealRun } from '../report/pages';
import { resultsOf } from '../../runs/results/result';
import { UNVERIFIED_RUN } from '../../runs/trace/run';
import { openRun } from '../../runs/trace/store';
import type { Environment, WorkspaceFactory } from '../../core/workspace';
import { EXPORT_FORMATS } from './export-formats';
import type { ExportedRun, ExportFormat, ExportOptions } from './common/format';
import { linksLeadingOut } from '../../solving/submission/common/safe-paths';
import { AUTHORS_CODE } from '../../runs/engine/without-sandbox';

export interface ExportRequest {
  bench: Bench;
  /** Run names, or case and track names, depending on the format. */
  names: string[];
  format: string;
  folder: string;
  showHidden: boolean;
  warn: (message: string) => void;
  progress?: (message: string) => void;
  /** A case's checks run in it, and the reporter plug-ins on its PATH are formats too. */
  environment?: Environment;
  /** Called only where a case's checks must run. It throws to forbid that. */
  readSettings?: () => Promise<RunSettings>;
  signal?: AbortSignal;
}

/** Returns the paths that it wrote, relative to the folder. It replaces files of the same names, and no others. */
export async function exportTo(request: ExportRequest): Promise<string[]> {
  const { bench, folder, showHidden, warn, progress } = request;
  const format = await (EXPORT_FORMATS.get(request.format)?.() ?? reporterFormat(request));
  const {
    readSettings = () => Promise.resolve(DEFAULT_RUN_SETTINGS),
    environment = {},
    signal = new AbortController().signal,
  } = request;
  let workspaces: Promise<WorkspaceFactory> | undefined;
  const openWorkspaces = (): Promise<WorkspaceFactory> =>
    (workspaces ??= readSettings().then((settings) =>
      openBenchWorkspaces(bench, settings, { environment, warn, progress }, AUTHORS_CODE),
    ));
  const options = { bench, folder, canary: requireCanary(bench), showHidden, warn, openWorkspaces, signal };
  const files =
    format.takes === 'runs'
      ? await format.files(await openRuns(request), options)
      : await caseFiles(format, request, options).finally(
          async () => workspaces && (await unlessExpectedFault(workspaces))?.close(),
        );
  requireRelative([...files.keys()]);
  try {
    await mkdir(folder, { recursive: true });
    for (const file of files.keys()) await rm(path.join(folder, file), { force: true });
    await writeTree(folder, files);
  } catch (error) {
    throw new UsageError(
      `The export cannot be written to ${folder} (${messageOf(error)}).`,
      'Name a folder that you can write to.',
    );
  }
  return [...files.keys()];
}

async function reporterFormat({ format, environment = {} }: ExportRequest): Promise<ExportFormat> {
  const reporters = await findPlugins('reporter', environment);
  const program = reporters.get(format);
  if (program === undefined) {
    const known = [...EXPORT_FORMATS.keys(), ...reporters.keys()];
    throw new UsageError(`There is no format "${format}".`, `The formats are ${listSome(known, 20)}.`);
  }
  const { runReporter } = await import('./formats/reporter-plugin');
  return { takes: 'runs', files: (runs, options) => runReporter({ program, runs, ...options, environment }) };
}

async function openRuns({ bench, names, showHidden, warn }: ExportRequest): Promise<ExportedRun[]> {
  const runs = new Map<string, ExportedRun>();
  for (const name of names) {
    const stored = await openRun(bench.root, name);
    if (stored.damagedLine !== null) {
      throw new UsageError(
        `The trace of the run ${stored.run.id} was edited or damaged at line ${stored.damagedLine}.`,
        'Restore it, or run the cases again.',
      );
    }
    if (stored.run.unverified) warn(`The run ${stored.run.id} is unverified. ${UNVERIFIED_RUN}`);
    const { id, jobs } = stored.run;
    const done = jobs.filter(({ status }) => status === 'finished').length;
    if (done < jobs.length) warn(`The run ${id} is partial: it has ${done} of ${count(jobs.length, 'result')}.`);
    const run = showHidden ? stored.run : concealRun(stored.run, stored.events);
    runs.set(run.id, {
      run,
      events: showHidden ? stored.events : concealEvents(stored.run, stored.events),
      results: resultsOf(run),
    });
  }
  return [...runs.values()];
}

async function caseFiles(
  format: ExportFormat & { takes: 'cases' },
  { bench, names, folder }: ExportRequest,
  options: ExportOptions,
): Promise<FileTree> {
  const snapshot = await readSnapshot(bench);
  const files = new Map<string, FileState>();
  for (const { id, definition } of selectCases(bench, names)) {
    if (!definition) throw new UsageError(`${id} has an error.`, '`casewright validate` shows it.');
    const draft = await readDraft(bench, findCase(snapshot, id));
    refuseLinksOut(id, draft.files ?? new Map());
    const own = await format.files({ definition, draft }, options);
    await refuseLeftovers(path.join(folder, id), own);
    for (const [file, state] of own) files.set(`${id}/${file}`, state);
  }
  return files;
}

/** Whatever packs or uploads the export may follow such a link, and take a file of this machine along. */
function refuseLinksOut(id: string, files: FileTree): void {
  const links = linksLeadingOut(files);
  if (links.length > 0)
    throw new UsageError(
      `${id} is not exported: ${listSome(links)} links out of its fixture.`,
      'Make it a file, or remove it.',
    );
}

/** Files left by an earlier export would become part of the case. */
async function refuseLeftovers(folder: string, files: FileTree): Promise<void> {
  const leftovers = (await unlessMissing(listTree(folder)))?.paths.filter((file) => !files.has(file)) ?? [];
  if (leftovers.length === 0) return;
  throw new UsageError(
    `${folder} holds ${listSome(leftovers)}, which the case does not have.`,
    'Remove the folder, or export to another.',
  );
}
