// No registry is asked in a test, so the images that Casewright's Dockerfiles start from are made of this machine's tools.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findProgram } from '../programs.mjs';

/** What the real image has of Python, and of its compilers. */
const PACKAGES = 'ca-certificates,python-is-python3,python3-pip,python3-venv,git,g++,make';
const UNUSED = ['doc', 'locale', 'info'].map((name) => `--dpkgopt=path-exclude=/usr/share/${name}/*`);
const CERTIFICATES = '/usr/local/share/ca-certificates';

/** Each writes the image's files to a tar archive. */
export const STAND_INS = {
  'python:3.12-bookworm': debianWithPython,
  'node:22-bookworm': copyOf(() => ({
    'usr/local/bin/node': fs.realpathSync(process.execPath),
    'usr/local/lib/node_modules/npm': installationOf('npm'),
    'usr/local/bin/npm': { link: '../lib/node_modules/npm/bin/npm-cli.js' },
    'usr/local/bin/npx': { link: '../lib/node_modules/npm/bin/npx-cli.js' },
  })),
  'golang:1-bookworm': copyOf(() => ({ 'usr/local/go': answerOf('go', 'env', 'GOROOT') })),
  'rust:1-bookworm': copyOf(() => {
    const toolchain = answerOf('rustc', '--print', 'sysroot');
    const name = `${answerOf('rustc', '--version').split(' ')[1]}-${answerOf('rustc', '--print', 'host-tuple')}`;
    const inImage = `usr/local/rustup/toolchains/${name}`;
    return {
      'usr/local/cargo/bin': path.dirname(programOf('rustup')),
      'usr/local/rustup/settings.toml': { text: `version = "12"\ndefault_toolchain = "${name}"\n` },
      ...Object.fromEntries(['bin', 'lib'].map((part) => [`${inImage}/${part}`, path.join(toolchain, part)])),
    };
  }),
  'dart:stable': copyOf(() => ({ 'usr/lib/dart': installationOf('dart') })),
  'gradle:jdk17': copyOf(() => ({ 'opt/gradle': installationOf('gradle') })),
};

function debianWithPython(archive) {
  const [, release] = /^VERSION_CODENAME=(\w+)/m.exec(fs.readFileSync('/etc/os-release', 'utf8'));
  const options = [
    ...['--quiet', '--variant=apt', `--include=${PACKAGES}`, ...UNUSED, ...aptOptions()],
    // As in the real image, pip may install.
    '--customize-hook=rm -f "$1"/usr/lib/python3*/EXTERNALLY-MANAGED',
    // A build must trust the mirrors that this machine trusts.
    `--customize-hook=sync-in ${CERTIFICATES} ${CERTIFICATES}`,
    '--customize-hook=chroot "$1" update-ca-certificates >/dev/null 2>&1',
    // So that the default image's `pip install pytest` needs no network.
    '--customize-hook=chroot "$1" pip install --quiet --no-cache-dir --root-user-action=ignore pytest',
  ];
  execFileSync('mmdebstrap', [...options, release, archive, ...aptSources()], { stdio: 'inherit' });
}

/** mmdebstrap reads none of the host's settings, and a mirror or a clock may need these. */
function aptOptions() {
  const settings = answerOf('apt-config', 'dump', 'Acquire::Check-Valid-Until', 'Acquire::Check-Date');
  return settings
    .split('\n')
    .filter(Boolean)
    .map((line) => `--aptopt=${line}`);
}

function aptSources() {
  const usual = ['sources.list', ...['debian', 'ubuntu'].map((name) => `sources.list.d/${name}.sources`)];
  return usual.map((file) => `/etc/apt/${file}`).filter((file) => fs.existsSync(file));
}

/** `contents` gives each path of the image a file or folder of this machine, a `link` or a `text`. */
function copyOf(contents) {
  return (archive) => {
    const root = path.join(path.dirname(archive), 'root');
    for (const [name, source] of Object.entries(contents())) {
      const target = path.join(root, name);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      if (typeof source === 'string') fs.cpSync(source, target, { recursive: true, verbatimSymlinks: true });
      else if ('link' in source) fs.symlinkSync(source.link, target);
      else fs.writeFileSync(target, source.text);
    }
    execFileSync('tar', ['-cf', archive, '--owner=0', '--group=0', '--mode=a+rX', '-C', root, '.']);
  };
}

/** The folder above a program's `bin`. */
function installationOf(name) {
  return path.dirname(path.dirname(programOf(name)));
}

function programOf(name) {
  const program = findProgram(name);
  if (!program) throw new Error(`A stand-in image is made of ${name}, which is not on the PATH.`);
  return fs.realpathSync(program);
}

function answerOf(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8' }).trim();
}
