import path from 'node:path';
import { homeFolder } from '../../support/disk/locations';
import { statsOf, textIn } from '../../support/disk/optional';
import { searchPath } from '../processes/find-program';
import type { Environment } from '../../core/workspace';
import { TOOLCHAINS } from '../../languages/lookup';

/** Variables that say where a toolchain is installed, with its place in the home folder where it has a usual one. */
export const TOOLCHAIN_FOLDERS: Readonly<Record<string, string | null>> = {
  ...merged(TOOLCHAINS.map(({ folders }) => folders)),
  RBENV_ROOT: '.rbenv',
  ASDF_DATA_DIR: '.asdf',
  MISE_DATA_DIR: '.local/share/mise',
  ASDF_DIR: null,
  DOTNET_ROOT: null,
};

const TOOLCHAIN_CHOICES = /^(RBENV|ASDF_\w+|MISE_\w+)_VERSION$/;
const WINDOWS_SYSTEM =
  /^(SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|OS|PROGRAM(DATA|FILES|FILES\(X86\)|W6432)|PROCESSOR_ARCHITECTURE|NUMBER_OF_PROCESSORS|INCLUDE|LIB|LIBPATH)$/;
const PROXIES = /^(https?|all|no)_proxy$/i;
const CERTIFICATES = /^((NIX_)?SSL_CERT_(FILE|DIR)|\w+_(CA_BUNDLE|EXTRA_CA_CERTS|CAINFO)|PIP_CERT)$/;

const USUAL_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** The same on every machine, so that a verdict does not depend on whose it is. */
const FIXED: Environment = {
  LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8',
  TERM: 'dumb',
  TZ: 'UTC',
};

/** Makes tools fail at once instead of retrying, and keeps them off the network where no sandbox does. */
export const OFFLINE: Environment = merged(TOOLCHAINS.map(({ offline }) => offline));

/** Windows ignores the case of a variable's name, and a copy of its environment does not. */
export function withPlainNames(host: Environment): Environment {
  if (process.platform !== 'win32') return host;
  return Object.fromEntries(Object.entries(host).map(([name, value]) => [name.toUpperCase(), value]));
}

/** What every command gets of the host. Its home folder is a new one, so toolchains are told where they live. */
export function allowedEnvironment(host: Environment): Environment {
  const home = homeFolder(host);
  const folders = Object.entries(TOOLCHAIN_FOLDERS).flatMap(([name, usual]) => {
    const folder = host[name] || (usual && path.join(home, usual));
    return folder && statsOf(folder) ? [[name, folder] as const] : [];
  });
  return {
    ...FIXED,
    ...merged(TOOLCHAINS.map((toolchain) => toolchain.environment?.(host))),
    ...asdfVersions(home),
    ...Object.fromEntries(folders),
    ...pick(host, TOOLCHAIN_CHOICES, ...TOOLCHAINS.map(({ choices }) => choices)),
    ...(process.platform === 'win32' && pick(host, WINDOWS_SYSTEM)),
    PATH: searchPath(host).join(path.delimiter),
  };
}

/** The same in a container, where the image says where its toolchains are. `programs` come first on the PATH. */
export function imageEnvironment(
  image: { variables: Environment },
  isRootless: boolean,
  programs: string[] = [],
): Environment {
  const { PATH = USUAL_PATH, TAR_OPTIONS = '' } = image.variables;
  const user = isRootless ? 'root' : 'casewright';
  return {
    // Under a rootful Docker the user's id has no entry in the image's /etc/passwd.
    USER: user,
    LOGNAME: user,
    ...image.variables,
    ...FIXED,
    LANG: 'C.UTF-8',
    // As if /root were the user's home folder, since that is where an image's own steps install for the user.
    ...merged(TOOLCHAINS.map((toolchain) => toolchain.environment?.({ HOME: '/root' }))),
    // As root, tar restores owners, which fails without capabilities.
    TAR_OPTIONS: `--no-same-owner ${TAR_OPTIONS}`.trim(),
    PATH: [...programs, PATH].join(':'),
  };
}

export function privateFolders(home: string, temporary: string): Environment {
  const windows = { USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home, TEMP: temporary, TMP: temporary };
  const ofTools = merged(TOOLCHAINS.map((toolchain) => toolchain.atHome?.(home)));
  return { HOME: home, TMPDIR: temporary, ...ofTools, ...(process.platform === 'win32' && windows) };
}

/** How this machine reaches the network. */
export function networkSettings(host: Environment): Environment {
  return pick(host, PROXIES, CERTIFICATES);
}

export function certificateFiles(host: Environment): string[] {
  return Object.values(pick(host, CERTIFICATES)).flatMap((value = '') => value.split(path.delimiter));
}

export function proxySettings(host: Environment): Environment {
  return pick(host, PROXIES);
}

/** asdf's shims look for the user's choice of versions in the home folder, which commands do not get. */
function asdfVersions(home: string): Environment {
  const text = textIn(path.join(home, '.tool-versions'));
  const choices = [...text.matchAll(/^([\w-]+)[ \t]+([^\s#]+)/gm)];
  return Object.fromEntries(
    choices.map(([, tool = '', version]) => [`ASDF_${tool.toUpperCase().replaceAll('-', '_')}_VERSION`, version]),
  );
}

function pick(host: Environment, ...names: (RegExp | undefined)[]): Environment {
  return Object.fromEntries(
    Object.entries(host).filter(([name, value]) => value && names.some((each) => each?.test(name))),
  );
}

function merged<T>(records: (Readonly<Record<string, T>> | undefined)[]): Record<string, T> {
  return Object.fromEntries(records.flatMap((record) => Object.entries(record ?? {})));
}
