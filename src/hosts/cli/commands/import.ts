import path from 'node:path';
import { UsageError } from '../../../core/errors';
import { IMPORT_FORMATS, importFrom, type ImportReport } from '../../../features/interop/import';
import { openBenchWorkspaces } from '../../../runs/engine/bench-workspaces';
import type { CliCommand, Output, Invocation } from '../common/command';
import { commaSeparated } from '../common/option-values';
import { addWorkspaceOptions } from '../common/run-options';
import { colors, indent, printable } from '../terminal/style';

export const importCommand: CliCommand<ImportOptions> = {
  usage: 'import <path>',
  description: 'add cases or runs from another format',
  addOptions: (command) =>
    addWorkspaceOptions(
      command
        .requiredOption('--from <format>', [...IMPORT_FORMATS.keys()].join(', '))
        .option('--only <a,b>', 'take only these tasks or instances', commaSeparated)
        .option('--track <name>', 'the track of the new cases')
        .option('--repo <dir>', "swe-bench: a clone that has the instances' commits")
        .option('--run-solutions', "harbor: run each task's solve.sh, to get its reference solution"),
    ),
  run: runImport,
};

interface ImportOptions {
  from: string;
  only?: string[];
  track?: string;
  repo?: string;
  runSolutions?: boolean;
}

async function runImport(invocation: Invocation, [source = '']: string[], options: ImportOptions): Promise<Output> {
  const { from, only, track, repo, runSolutions } = options;
  const config = await invocation.trustedConfig({ key: true, commands: runSolutions });
  const bench = await invocation.bench();
  const { host, signal, warn } = invocation;
  const { environment } = host;

  const workspaces = runSolutions ? await openBenchWorkspaces(bench, config.settings, { ...host, warn }) : undefined;
  const context = { bench, source: path.resolve(source), only, track, repo, workspaces, environment, signal };
  const report = await importFrom(from, context).finally(() => workspaces?.close());

  const { imported, present, refused } = report;
  const isAllRefused = imported.length + present.length === 0;
  if (isAllRefused && refused.length === 1) throw new UsageError('Nothing was imported.', refused[0]?.reason ?? '');
  const exitCode = isAllRefused ? 2 : Math.min(refused.length, 1);
  return { json: { format: from, ...report }, text: () => renderReport(report), exitCode };
}

function renderReport({ imported, present, refused }: ImportReport): string {
  const entry = (mark: string, title: string, details: string[]): string =>
    [`${mark} ${printable(title)}`, ...details.map((detail) => indent(printable(detail)))].join('\n');
  return [
    ...imported.map(({ name, kind, id, notes }) => entry(colors.green('✓'), `${name} is the ${kind} ${id}`, notes)),
    ...present.map(({ name, id }) => entry('=', `${name} is here already, as ${id}`, [])),
    ...refused.map(({ name, reason }) => entry(colors.red('✗'), `${name} was not imported`, [reason])),
    `\n${imported.length} imported, ${present.length} here already, ${refused.length} refused.`,
  ].join('\n');
}
