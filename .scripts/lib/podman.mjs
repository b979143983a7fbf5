// Prepares rootless Podman for the tests: a user who is not root, a store of its own, and images that need no registry.
import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from './programs.mjs';
import { STAND_INS } from './stand-in-images.mjs';

const PACKAGES = { podman: 'podman', runc: 'runc', newuidmap: 'uidmap', mmdebstrap: 'mmdebstrap' };
const BASE_IMAGES = ['python:3.12-bookworm', 'node:22-bookworm'];
const ACCOUNT = 'casewright-test';
const PATH = [path.dirname(process.execPath), '/usr/local/bin', '/usr/bin', '/bin', '/usr/sbin', '/sbin'].join(':');

export function podmanObstacle() {
  const has = (program) => spawnSync('sh', ['-c', `command -v ${program}`], { env: { PATH } }).status === 0;
  const missing = Object.keys(PACKAGES).filter((program) => !has(program));
  if (missing.length === 0) return null;
  return `It needs Debian's packages ${missing.map((program) => PACKAGES[program]).join(', ')}.`;
}

/** Runs Node in the project, as a user whose `podman` has these stand-in images. Returns the exit code. */
export function nodeWithPodman(args, more = {}, images = BASE_IMAGES) {
  const { home, ...ids } = process.getuid() === 0 ? provideAccount() : { home: os.homedir() };
  const folder = path.join(home, '.cache', 'casewright', 'podman');
  const user = { ...ids, env: environmentIn(folder, ids.uid ?? process.getuid()), cwd: '/' };
  configure(folder, user);
  try {
    provideImages(images, user);
    const options = { ...user, cwd: readableProject(folder, user), env: { ...user.env, ...more }, stdio: 'inherit' };
    return spawnSync(process.execPath, args, options).status ?? 1;
  } finally {
    // Ends the process in which Podman keeps this store's user namespace.
    spawnSync('podman', ['system', 'migrate'], user);
  }
}

function provideAccount() {
  const entry = () => spawnSync('getent', ['passwd', ACCOUNT], { encoding: 'utf8' }).stdout;
  if (!entry()) execFileSync('useradd', ['--create-home', '--shell', '/usr/sbin/nologin', ACCOUNT], { env: { PATH } });
  const [, , uid, gid, , home] = entry().split(':');
  return { uid: Number(uid), gid: Number(gid), home };
}

function environmentIn(folder, uid) {
  return {
    PATH,
    HOME: folder,
    // Some tests have a home folder of their own.
    XDG_DATA_HOME: path.join(folder, '.local', 'share'),
    // Under a path of more than 50 characters, each container takes 20 seconds to end.
    XDG_RUNTIME_DIR: `/tmp/casewright-podman-${uid}`,
    CONTAINERS_CONF: path.join(folder, 'containers.conf'),
    CONTAINERS_STORAGE_CONF: path.join(folder, 'storage.conf'),
    CONTAINERS_REGISTRIES_CONF: path.join(folder, 'registries.conf'),
    CASEWRIGHT_ENGINE: 'podman',
    CASEWRIGHT_TEST_SANDBOX: 'container',
  };
}

function configure(folder, user) {
  const files = {
    // These work without systemd, and with either version of cgroups.
    'containers.conf': '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n',
    'storage.conf': '[storage]\ndriver = "overlay"\n',
    // No test may pull, and Docker's short names must mean what they mean to Docker.
    'registries.conf':
      'unqualified-search-registries = ["docker.io"]\n[[registry]]\nlocation = "docker.io"\nblocked = true\n',
  };
  execFileSync('mkdir', ['-p', '-m', '700', folder, user.env.XDG_RUNTIME_DIR], user);
  for (const [name, input] of Object.entries(files)) execFileSync('tee', [path.join(folder, name)], { ...user, input });
}

/** An image is made anew once the file that describes it has changed. */
function provideImages(names, user) {
  const recipe = fs.readFileSync(path.join(import.meta.dirname, 'stand-in-images.mjs'));
  const label = `recipe=${createHash('sha256').update(recipe).digest('hex')}`;
  const podman = (...args) => execFileSync('podman', args, { ...user, encoding: 'utf8' });
  const current = podman('images', '--filter', `label=${label}`, '--format', '{{.Repository}}:{{.Tag}}').split('\n');
  // Builds are named by their Dockerfile, so those on an older stand-in would be used again.
  if (!current.some(Boolean)) podman('rmi', '--all', '--force');
  for (const name of names) {
    const image = `docker.io/library/${name}`;
    if (current.includes(image)) continue;
    console.log(`Making a stand-in for ${image}`);
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'cw-image-'));
    try {
      const archive = path.join(scratch, 'root.tar');
      STAND_INS[name](archive);
      for (const each of [scratch, archive]) fs.chmodSync(each, 0o755);
      const changes = ['ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin', `LABEL ${label}`];
      podman('import', '--quiet', ...changes.flatMap((change) => ['--change', change]), archive, image);
    } finally {
      fs.rmSync(scratch, { recursive: true, force: true });
    }
  }
}

/** Root's checkout often lies where nobody else may look. */
function readableProject(folder, user) {
  if (spawnSync('test', ['-r', path.join(ROOT, 'dist', 'cli.js')], user).status === 0) return ROOT;
  const copy = path.join(folder, 'project');
  fs.rmSync(copy, { recursive: true, force: true });
  execFileSync('cp', ['-a', ROOT, copy]);
  execFileSync('chown', ['-hR', `${user.uid}:${user.gid}`, copy]);
  return copy;
}
