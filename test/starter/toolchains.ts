import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { SANDBOX } from '../helpers/sandbox';

const PROBES = {
  javascript: 'node --version',
  python: 'python3 -m pytest --version',
  rust: 'cargo --version',
  go: 'go version',
  c: 'cmake --version',
  dart: 'dart --version',
  java: 'mvn --version',
};

export function missingLanguages(languages = Object.keys(PROBES)) {
  // An image brings its own.
  if (SANDBOX === 'container') return [];
  return languages.filter((language) => spawnSync(PROBES[language], { shell: true }).status !== 0);
}

/** Skips the test loudly, or fails it in CI. */
export function skipForToolchain(context: Mocha.Context, language: string) {
  const why = `${context.test.title} cannot be checked, because \`${PROBES[language]}\` fails.`;
  assert.ok(!process.env.CI, why);
  console.warn(why);
  context.skip();
}

/** Ends a title, to put the test in the `slow` suite where its build takes a minute or more on a cold cache. */
export const slowIf = (isSlow: boolean) => (isSlow ? ' [slow]' : '');
