// Runs Node beside a rootless container engine: as a user who is not root, with a store of its own and stand-in images.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT, run } from '../programs.mjs';
import { STAND_INS } from './stand-in-images.mjs';

const PACKAGES = { runc: 'runc', newuidmap: 'uidmap', mmdebstrap: 'mmdebstrap' };
const BASE_IMAGES = ['python:3.12-bookworm', 'node:22-bookworm'];
const ACCOUNT = 'casewright-test';
const PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

export function engineObstacle(engine) {
  const has = (program) => spawnSync('sh', ['-c', `command -v ${program}`], { env: { PATH } }).status === 0;
  const missing = Object.entries({ ...engine.packages, ...PACKAGES }).filter(([program]) => !has(program));
  if (missing.length === 0) return null;
  return `It needs Debian's packages ${[...new Set(missing.map(([, name]) => name))].join(', ')}.`;
}

/** Resolves to the exit code. */
export async function nodeWithEngine(engine, args, variables, images = BASE_IMAGES) {
  const user = provideUser(engine);
  const stop = await engine.start(user);
  try {
    provideImages(engine, images, user);
    const node = readable(process.execPath, user);
    const env = { ...user.env, PATH: `${path.dirname(node)}:${PATH}`, ...variables };
    return run(node, args, { ...user, cwd: readable(ROOT, user), env });
  } finally {
    await stop();
  }
}

/** The options that start a program as the engine's user. */
function provideUser(engine) {
  const { home, ...ids } = process.getuid() === 0 ? provideAccount() : { home: os.homedir() };
  const HOME = path.join(home, '.cache', 'casewright', engine.program);
  const usual = {
    PATH,
    HOME,
    // Some tests have a home folder of their own.
    XDG_DATA_HOME: path.join(HOME, '.local', 'share'),
    // Under a path of more than 50 characters, each of Podman's containers takes 20 seconds to end.
    XDG_RUNTIME_DIR: `/tmp/casewright-${engine.program}-${ids.uid ?? process.getuid()}`,
    CASEWRIGHT_ENGINE: engine.program,
    CASEWRIGHT_TEST_SANDBOX: 'container',
  };
  const user = { ...ids, env: { ...usual, ...engine.environment(usual) }, cwd: '/' };
  execFileSync('mkdir', ['-p', '-m', '700', HOME, usual.XDG_RUNTIME_DIR], user);
  return user;
}

function provideAccount() {
  const entry = () => spawnSync('getent', ['passwd', ACCOUNT], { encoding: 'utf8' }).stdout;
  if (!entry()) execFileSync('useradd', ['--create-home', '--shell', '/usr/sbin/nologin', ACCOUNT], { env: { PATH } });
  const [, , uid, gid, , home] = entry().split(':');
  return { uid: Number(uid), gid: Number(gid), home };
}

/** The store starts anew once the file that describes the stand-ins has changed. */
function provideImages({ program }, names, user) {
  const recipe = fs.readFileSync(path.join(import.meta.dirname, 'stand-in-images.mjs'));
  const version = createHash('sha256').update(recipe).digest('hex');
  const isCurrent = (name) => spawnSync(program, ['image', 'inspect', name], user).stdout.includes(version);
  if (!isCurrent(BASE_IMAGES[0])) execFileSync(program, ['system', 'prune', '--all', '--force'], user);
  for (const name of names.filter((each) => !isCurrent(each))) {
    console.log(`Making a stand-in for ${name}`);
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'cw-image-'));
    try {
      const archive = path.join(scratch, 'root.tar');
      STAND_INS[name](archive);
      for (const each of [scratch, archive]) fs.chmodSync(each, 0o755);
      const changes = ['--change', `ENV PATH=${PATH}`, '--change', `LABEL recipe=${version}`];
      execFileSync(program, ['import', ...changes, archive, `docker.io/library/${name}`], { ...user, stdio: 'pipe' });
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  }
}

/** Root's checkout and root's Node often lie where nobody else may look. */
function readable(source, user) {
  if (spawnSync('test', ['-r', source], user).status === 0) return source;
  const copy = path.join(user.env.HOME, source === ROOT ? 'project' : path.basename(source));
  fs.rmSync(copy, { recursive: true, force: true });
  execFileSync('cp', ['-a', source, copy]);
  execFileSync('chown', ['-hR', `${user.uid}:${user.gid}`, copy]);
  return copy;
}
