import path from 'node:path';
import type { RunSettings } from '../../../bench/settings/settings';
import { count } from '../../../core/wording';
import { exportTo } from '../../../features/interop/export';
import { EXPORT_FORMATS } from '../../../features/interop/export-formats';
import type { CliCommand } from '../common/command';
import { addWorkspaceOptions } from '../common/run-options';

export const exportCommand: CliCommand<{ to: string; out: string; showHidden?: boolean }> = {
  usage: 'export <runs-or-cases...>',
  description: 'write runs or cases in another format',
  addOptions: (command) =>
    addWorkspaceOptions(
      command
        .requiredOption(
          '--to <format>',
          `${[...EXPORT_FORMATS.keys()].join(', ')}, or a casewright-reporter-NAME's name`,
        )
        .requiredOption('--out <dir>', 'the folder to write to')
        .option('--show-hidden', "include a run's hidden commands, test names and output"),
    ),
  async run(invocation, names, { to, out, showHidden = false }) {
    const folder = path.resolve(out);
    const { environment, progress } = invocation.host;
    const machine = { environment, progress, signal: invocation.signal };
    // A case that is exported without its answer key would lack its hidden checks.
    if ((await EXPORT_FORMATS.get(to)?.())?.takes === 'cases') await invocation.trustedConfig({ key: true });
    const bench = await invocation.bench();
    const readSettings = async (): Promise<RunSettings> =>
      (await invocation.trustedConfig({ commands: true })).settings;
    const warnings: string[] = [];
    const warn = (message: string): void => void warnings.push(message);
    const files = await exportTo({ bench, names, format: to, folder, showHidden, warn, readSettings, ...machine });
    warnings.forEach(invocation.warn);
    const text = (): string =>
      files.length === 1 ? `Wrote ${path.join(folder, ...files)}` : `Wrote ${count(files.length, 'file')} to ${folder}`;
    return { json: { format: to, out: folder, files, warnings }, text };
  },
};
