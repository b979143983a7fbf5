import path from 'node:path';
import type { Dependencies } from '../../core/case';
import { quoteWord } from '../../core/shell-quoting';
import type { Environment } from '../../core/workspace';
import { homeFolder } from '../../support/disk/locations';
import { textIn } from '../../support/disk/optional';
import { programName, type SimpleCommand } from '../../support/shell/shell-line';
import { NOT_FOUND, type Need, type Toolchain } from '../api/toolchain';
import { pipEnvironmentOf } from './environment/declared';
import { packageLines, toolLines } from './environment/image';
import { LIST_INTERPRETERS } from './environment/interpreters';
import { pythonRegistries, pythonSecrets } from './registries';

const INTERPRETER = /^python[\d.]*$/;
const TOOLS = new Set(['pytest', 'mypy', 'ruff', 'coverage', 'flake8', 'pylint', 'black']);
/** A checksum of the names of the packages' records, which hold their versions. */
const LIST_PACKAGES = `python3 -c 'import os, sys; print(sorted(n for p in sys.path if os.path.isdir(p) for n in os.listdir(p) if n.endswith("-info")))' | cksum`;

export const toolchain: Toolchain = {
  programs: {
    python: 'Install Python 3. Where it is named python3, have the case call that.',
    python3: 'Install Python 3, and put it on the PATH.',
    pytest: 'Install it with `python3 -m pip install pytest`.',
  },
  onWindows: { python3: ['python', 'py'] },
  needs,
  needsToInstall,
  versions: { python3: 'python3 --version', "the list of Python's packages": LIST_PACKAGES },
  installedCode: { folders: `python3 -c 'import sys; print(*sys.path[1:], sep=chr(10))'` },
  styleTools: ['black', 'isort', 'ruff', 'flake8', 'pylint', 'pycodestyle', 'pyflakes'],
  launcher: /^(python[\d.]* -m|uv run) /,
  interpreters: INTERPRETER,
  textOptions: [
    /^(py|coverage|uv|poetry)/,
    /^-(k|c|o|p|W|-(ignore|ignore-glob|deselect|junit-?xml|basetemp|cov-report))$/,
  ],

  folders: { PYENV_ROOT: '.pyenv', VIRTUAL_ENV: null, CONDA_PREFIX: null },
  inHome: [
    ...['.pyenv', '.local/pipx', '.local/share/pipx', '.local/share/uv/python', '.local/share/uv/tools'],
    'Library/Python',
  ],
  companions: ({ PYTHONUSERBASE }, installations) => [
    ...(PYTHONUSERBASE ? [path.join(PYTHONUSERBASE, 'lib')] : []),
    ...installations.flatMap(baseOfVirtualEnvironment),
  ],
  choices: /^(PYENV_VERSION|PYTHONUSERBASE)$/,
  environment: (host) => ({
    PYTHONUTF8: '1',
    PYTHONHASHSEED: '0',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    ...userPackages(host),
  }),
  vary: (seed) => ({ PYTHONHASHSEED: String(seed) }),
  registries: [pythonRegistries],
  secrets: pythonSecrets,
  setup: {
    versionLine: 'python3 -VV',
    programs: '.local/bin',
    environment: (home) => ({ PYTHONUSERBASE: path.join(home, '.local'), PIP_NO_CACHE_DIR: '1' }),
    // pyenv's `pip` fails unless it can rewrite the shims after an install.
    scratchFolders: ({ PYENV_ROOT }) => (PYENV_ROOT ? [path.join(PYENV_ROOT, 'shims')] : []),
  },
  image: {
    tools: toolLines,
    dependencies: packageLines,
    precedes: () => true,
    programs: ['python', 'python3', 'pip', 'pip3', 'pytest'],
  },
};

function needs(command: SimpleCommand): Need[] {
  const [name, program] = [programName(command), quoteWord(command.program)];
  if (!INTERPRETER.test(name)) return [];
  const remedy = toolchain.programs[name] ?? `Install ${name}, and put it on the PATH.`;
  const interpreter = { subject: command.program, probe: `${program} --version`, remedy };
  const [option, module = ''] = command.args;
  if (option !== '-m' || !TOOLS.has(module)) return [interpreter];
  const probe = `${program} -c 'import ${module}' 2>/dev/null || exit ${NOT_FOUND}; ${program} -m ${module} --version`;
  return [
    interpreter,
    { subject: `${name} -m ${module}`, probe, remedy: `Install it with \`${name} -m pip install ${module}\`.` },
  ];
}

function needsToInstall({ pip }: Dependencies): Need[] {
  const { python } = pipEnvironmentOf(pip);
  if (!python) return [];
  const find = `found=$({ ${LIST_INTERPRETERS}; } 2>/dev/null | grep -m 1 ${quoteWord(`^${python.slice('3.'.length)} `)})`;
  const probe = `${find} || exit ${NOT_FOUND}; "\${found#* }" --version`;
  return [{ subject: `Python ${python}`, probe, remedy: `Install it, and put python${python} on the PATH.` }];
}

/** Where `pip install --user` put its packages. */
function userPackages(host: Environment): Environment {
  if (process.platform === 'win32') return host.APPDATA ? { PYTHONUSERBASE: path.join(host.APPDATA, 'Python') } : {};
  return { PYTHONUSERBASE: path.join(homeFolder(host), '.local') };
}

function baseOfVirtualEnvironment(folder: string): string[] {
  const programs = /^home\s*=\s*(.+)$/m.exec(textIn(path.join(folder, 'pyvenv.cfg')))?.[1]?.trim();
  return programs ? [programs, path.join(programs, '..', 'lib')] : [];
}
