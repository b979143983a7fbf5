import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { textOf, type FileTree } from '../../core/files';
import { shellLine } from '../../core/shell-quoting';
import type { Environment } from '../../core/workspace';
import type { HookContext } from '../api/runner';
import { CMAKE, isTestUnit, UNIT } from './files';

/** AddressSanitizer refuses to start unless the name of the first library holds "libasan.so". */
const LIBRARY = 'watch-before-libasan.so';

/** The library as it was last built, and the image and the search path that led to its compiler. */
let kept: { compiler: string; bytes: Buffer } | undefined;

/** Builds `watch.c` with the sandbox's own compiler. Without one, CTest is still found on the PATH. */
export async function buildLibrary({
  root,
  hooksFolder,
  environment,
  image,
  fixture,
  run,
}: HookContext): Promise<void> {
  // The loader splits LD_PRELOAD at spaces and colons.
  if (process.platform !== 'linux' || /[\s:]/.test(hooksFolder) || !hasOwnTests(fixture)) return;
  const tests = new Set([...fixture.keys()].filter(isTestUnit).map((file) => path.posix.basename(file)));
  await writeFile(path.join(hooksFolder, 'c-tests'), [`${root}/`, ...tests, ''].join('\n'));
  const library = path.join(hooksFolder, LIBRARY);
  const compiler = JSON.stringify([image, environment.PATH]);
  if (kept?.compiler === compiler) return writeFile(library, kept.bytes);
  const options = shellLine(['-shared', '-fPIC', '-w', '-o', library, path.join(hooksFolder, 'watch.c'), '-ldl']);
  const { exitCode } = await run(`$(command -v cc || command -v gcc || echo clang) ${options}`);
  if (exitCode === 0) kept = { compiler, bytes: await readFile(library) };
}

export function preloadLibrary({ hooksFolder, environment }: HookContext): Environment {
  const library = path.join(hooksFolder, LIBRARY);
  return existsSync(library) ? { LD_PRELOAD: [library, environment.LD_PRELOAD].join(' ').trim() } : {};
}

/** A project in another language may hold a few C files, and gets no library. */
function hasOwnTests(fixture: FileTree): boolean {
  return [...fixture].some(
    ([file, state]) =>
      isTestUnit(file) ||
      ((CMAKE.test(file) || UNIT.test(file)) && /\badd_test\b|\bgtest[_/]/i.test(textOf(state) ?? '')),
  );
}
