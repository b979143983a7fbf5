import fs from 'node:fs';
import path from 'node:path';
import type { BenchLocation } from '../../../src/bench/cases/bench';
import { loadBench } from '../../../src/bench/catalog/load-bench';
import { readCaseContents } from '../../../src/bench/cases/case-contents';
import { DEFAULT_RUN_SETTINGS } from '../../../src/bench/settings/settings';
import { submissionOf } from '../../../src/core/submission';
import { openBenchWorkspaces } from '../../../src/runs/engine/bench-workspaces';
import { grade } from '../../../src/grading/grade';
import { readSolutionText } from '../../../src/solving/submission/read-submission';
import { putFiles, tempFolder } from '../../helpers/folders';
import { git } from '../../helpers/git';

export const benchOf = (files = {}): BenchLocation => ({ root: tempFolder(files), answerKey: null });
export const textIn = (root: string, file: string) => fs.readFileSync(path.join(root, file), 'utf8');

/** Every path under a folder, but Casewright's own state. */
export const pathsIn = (root: string) =>
  (fs.readdirSync(root, { recursive: true }) as string[])
    .map((file) => file.split(path.sep).join('/'))
    .filter((file) => !file.startsWith('.casewright'))
    .sort();

export async function complaints(location: BenchLocation) {
  const { problems } = await loadBench(location);
  return problems.filter(({ severity }) => severity !== 'hint').map(({ rule, message }) => `${rule}: ${message}`);
}

/** The verdicts of the reference solution and of no change, for the case as it is on disk. */
export async function verdicts(location: BenchLocation, id: string) {
  const entry = (await loadBench(location)).entries.find((each) => each.id === id)!;
  const { definition, fixture, solution } = await readCaseContents(location, entry.definition!);
  const workspaces = await openBenchWorkspaces(location, DEFAULT_RUN_SETTINGS, { environment: process.env, warn() {} });
  const request = {
    definition,
    fixture,
    workspaces,
    graphTools: 'waived' as const,
    signal: new AbortController().signal,
  };
  try {
    const solved = await grade({ ...request, submission: readSolutionText(solution!, fixture.files) });
    const untouched = await grade({ ...request, submission: submissionOf([]) });
    return [solved, untouched].map(({ verdict, error }) => error ?? verdict);
  } finally {
    await workspaces.close();
  }
}

export function commit(repository: string, files: Parameters<typeof putFiles>[1], message = 'Change') {
  putFiles(repository, files);
  git(repository, 'add', '--all', '--force');
  git(repository, 'commit', '--quiet', '--message', message);
}

export function repositoryOf(
  start: Parameters<typeof putFiles>[1],
  fix?: typeof start,
  message = 'Charge 15 over 20 kg',
) {
  const repository = tempFolder();
  git(repository, 'init', '--quiet', '--initial-branch=main');
  commit(repository, start, 'Start');
  if (fix) commit(repository, fix, message);
  return repository;
}

export const BROKEN = 'def fee(weight):\n    return 5\n';
export const FIXED = 'def fee(weight):\n    return 15 if weight > 20 else 5\n';

/** A unittest file with one test for each name, which expects that fee for that weight. */
export const feeTests = (tests: Record<string, [weight: number, fee: number]>) =>
  `import unittest\nfrom shop.fee import fee\n\nclass Fee(unittest.TestCase):\n${Object.entries(tests)
    .map(([name, [weight, fee]]) => `    def test_${name}(self):\n        self.assertEqual(fee(${weight}), ${fee})\n`)
    .join('')}`;

/** Every path under a folder with its text, but Casewright's own state. */
export const contentsOf = (root: string) =>
  Object.fromEntries(
    pathsIn(root).map((file) => [file, fs.statSync(path.join(root, file)).isFile() ? textIn(root, file) : null]),
  );
