import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findBrowser, HOW_TO_GET_BROWSER } from './browser.mjs';
import { HOW_TO_GET_CODE_SERVER, provideCodeServer } from './code-server.mjs';
import { DOCKER, PODMAN } from './containers/engines.mjs';
import { STAND_INS } from './containers/stand-in-images.mjs';
import { engineObstacle, nodeWithEngine } from './containers/with-engine.mjs';
import { hasDisplay, ROOT } from './programs.mjs';

const MOCHA = path.join('node_modules', 'mocha', 'bin', 'mocha.js');
// Relative, since the suites in containers may run in a copy of the project.
const REPORTER = path.join('.scripts', 'lib', 'counting-reporter.cjs');
const HOST = ['--import', 'tsx', path.join('test', 'hosts', 'vscode', 'support', 'run-host.ts')];
// One more than the cores, since a test often waits for a download or a timeout.
const PARALLEL = ['--parallel', '--jobs', String(Math.min(4, os.availableParallelism() + 1))];

const UNIT = testFiles('.', ['hosts', 'package', 'container']);
// In parallel, mocha would count each file with no matching test as a failure.
const SLOW = ['--fgrep', '[slow]', '--no-fail-zero'];
/** The lists of isolation and of verdicts run in containers as under bubblewrap, but for what they mark [native]. */
const ISOLATION = ['confinement', 'commands', 'limits', 'containment'].map((name) =>
  path.join('test', 'execution', `${name}.test.ts`),
);
const VERDICTS = UNIT.filter((file) => /from '.*\/scenarios'/.test(fs.readFileSync(path.join(ROOT, file), 'utf8')));
const needsBaseImageAlone = (file) => /gates|[\\/](python|node)\.test/.test(file);
const CONTAINER = [...testFiles('container'), ...ISOLATION, ...VERDICTS.filter(needsBaseImageAlone)];
// A language's first test builds its image.
const WITH_BUILDS = ['--timeout', '600000'];
const IN_NO_CONTAINER = /\[native]|sandbox off|without a sandbox|programs of the host/.source;

/**
 * `args` are for Node; each suite writes its counts to the file CASEWRIGHT_TEST_COUNTS.
 * `obstacle` says why a suite cannot run. One that is `onRequest` runs only when it is named. `run` starts Node.
 */
export const SUITES = {
  unit: { args: mocha(UNIT, [...PARALLEL, ...SLOW, '--invert']) },
  slow: { args: mocha(UNIT, [...PARALLEL, ...SLOW]), onRequest: true },
  cli: { args: mocha(testFiles('hosts/cli'), PARALLEL) },
  // One at a time, since packing builds dist/ anew.
  package: { args: mocha(testFiles('package')) },
  container: inContainers(PODMAN, CONTAINER),
  'container-slow': {
    ...inContainers(
      PODMAN,
      VERDICTS.filter((file) => !CONTAINER.includes(file)),
      Object.keys(STAND_INS),
    ),
    onRequest: true,
  },
  docker: { ...inContainers(DOCKER, CONTAINER), onRequest: true },
  host: {
    args: HOST,
    obstacle: async () => browserObstacle() && (await desktopObstacle(browserObstacle())),
  },
  browser: { args: mocha(testFiles('hosts/vscode/browser')), obstacle: browserObstacle },
};

function mocha(files, flags = []) {
  return [MOCHA, '--forbid-only', '--reporter', REPORTER, ...flags, ...files];
}

function inContainers(engine, files, images) {
  const leftOut = engine === PODMAN ? IN_NO_CONTAINER : `${IN_NO_CONTAINER}|\\[podman]`;
  return {
    args: mocha(files, [...PARALLEL, ...WITH_BUILDS, '--no-fail-zero', '--grep', leftOut, '--invert']),
    obstacle: () => engineObstacle(engine),
    run: (args, variables) => nodeWithEngine(engine, args, variables, images),
  };
}

function testFiles(folder, except = []) {
  const start = path.join(ROOT, 'test', folder);
  return (fs.existsSync(start) ? fs.readdirSync(start, { recursive: true }) : [])
    .filter((file) => /\.test\.tsx?$/.test(file) && !file.split(path.sep).includes('samples'))
    .filter((file) => !except.includes(file.split(path.sep)[0]))
    .map((file) => path.join('test', folder, file))
    .sort();
}

function browserObstacle() {
  if (!findBrowser()) return `There is no browser. ${HOW_TO_GET_BROWSER}`;
  return provideCodeServer() ? null : `There is no code-server. ${HOW_TO_GET_CODE_SERVER}`;
}

async function desktopObstacle(whyNeeded) {
  if (!hasDisplay()) return `${whyNeeded} The desktop editor cannot stand in, since there is no display.`;
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  return downloadAndUnzipVSCode().then(
    () => null,
    (error) => `${whyNeeded} The desktop editor could not be downloaded: ${error.message}`,
  );
}
