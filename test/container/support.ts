import { execa } from 'execa';
import { casewrightJson } from '../helpers/cli';

/** The suite's stand-in, which is Debian with Python. */
export const BASE = 'python:3.12-bookworm';

export const engine = (...args: string[]) => execa(process.env.CASEWRIGHT_ENGINE, args);

export async function resultsOf(root: string, args: string[], env = {}) {
  const { json, stderr } = await casewrightJson(root, ['run', ...args], env);
  const verdicts = json.results.map(({ verdict }) => verdict);
  return { results: json.results, verdicts, stderr, said: JSON.stringify(json.results) };
}
