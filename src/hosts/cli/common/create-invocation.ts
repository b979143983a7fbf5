import path from 'node:path';
import type { Bench } from '../../../bench/cases/bench';
import { findBenchRoot } from '../../../bench/cases/find-root';
import { settleChanges } from '../../../bench/changes/exclusively';
import type { Config, Overrides } from '../../../bench/settings/config';
import { DEFAULT_RUN_SETTINGS, PATH_SETTINGS } from '../../../bench/settings/settings';
import { UsageError } from '../../../core/errors';
import { isError } from '../../../core/problem';
import { DEFAULT_SOLVE_SETTINGS } from '../../../core/profile';
import type { Host } from '../../../runs/engine/run-request';
import { isFolder } from '../../../support/disk/optional';
import { printable, warning } from '../terminal/style';
import type { Invocation } from './command';

export interface CommonOptions extends Record<string, unknown> {
  benchRoot?: string;
  trustBench?: boolean;
  format: 'text' | 'json';
}

const SETTING_NAMES = [...Object.keys({ ...DEFAULT_RUN_SETTINGS, ...DEFAULT_SOLVE_SETTINGS }), 'driver'];

/** Deprecated flags, which keep working. */
const OLD_NAMES: Record<string, string> = { repair_attempts: 'repairBudget', max_output_tokens: 'generationMaxTokens' };

const host: Host = {
  environment: process.env,
  apiKeyFor: ({ api_key_env }) => Promise.resolve((api_key_env && process.env[api_key_env]) || undefined),
  reportBug: (error) => console.error(error),
  progress: (message) => console.error(printable(message)),
};

export function createInvocation(options: CommonOptions, signal: AbortSignal): Invocation {
  const benchRoot = once(async () => {
    const root = await locateBench(options.benchRoot);
    await settleChanges(root);
    return root;
  });
  const configOf = async (root: string | null): Promise<Config> => {
    const { loadConfig } = await import('../../../bench/settings/load-config');
    const [overrides, { trustBench }] = [overridesIn(options), options];
    return loadConfig({ benchRoot: root, environment: process.env, overrides, trustBench, diskCache: true });
  };
  const warn = (message: string): void => console.error(warning(message));
  const config = once(async () => configOf(await benchRoot()));
  const bench = async (names: string[] = []): Promise<Bench> => {
    const [{ loadBenchFor }, loaded] = await Promise.all([import('../../../bench/catalog/load-bench'), config()]);
    const { settings } = loaded;
    (await import('./require-trust')).keyWarnings(loaded).forEach(warn);
    if (settings.answer_key !== null) await requireFolder(settings.answer_key, 'answer key');
    return loadBenchFor({ root: await benchRoot(), answerKey: settings.answer_key }, names);
  };
  return {
    format: options.format,
    host,
    signal,
    benchRoot,
    config,
    validConfig: () => config().then(requireValid),
    async trustedConfig(use) {
      const [{ requireTrust }, loaded] = await Promise.all([import('./require-trust'), config().then(requireValid)]);
      return requireTrust(loaded, use, warn);
    },
    machineConfig: () => configOf(null).then(requireValid),
    bench,
    log: (message) => console.error(message),
    warn,
  };
}

/** Each flag is its setting's name in camel case. */
function overridesIn(options: CommonOptions): Overrides {
  const given = SETTING_NAMES.map((name) => {
    const value = options[camelCase(name)] ?? options[OLD_NAMES[name] ?? ''];
    const isPath = typeof value === 'string' && PATH_SETTINGS.some((setting) => setting === name);
    return [name, isPath ? path.resolve(value) : value];
  });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined)) as Overrides;
}

function camelCase(name: string): string {
  return name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

async function locateBench(given: string | undefined): Promise<string> {
  if (given !== undefined) return requireFolder(path.resolve(given), 'bench root');
  const root = await findBenchRoot(process.cwd());
  if (root !== null) return root;
  throw new UsageError(
    `There is no bench in ${process.cwd()} or above it.`,
    'A bench has a cases/ folder: go there, name it with --bench-root, or make one with `casewright init DIR`.',
  );
}

async function requireFolder(folder: string, role: string): Promise<string> {
  if (await isFolder(folder)) return folder;
  throw new UsageError(`The ${role} ${folder} is not a folder.`, 'Check its path.');
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

function requireValid(config: Config): Config {
  const errors = config.problems.filter(isError);
  if (errors.length === 0) return config;
  const listed = errors.map(({ file, line, column, message }) => `\n  ${file}:${line}:${column}: ${message}`);
  throw new UsageError('The settings have a mistake.', `Mend it first:${listed.join('')}`);
}
