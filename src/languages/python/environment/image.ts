import path from 'node:path';
import type { Dependencies } from '../../../core/case';
import { shellLine } from '../../../core/shell-quoting';
import type { WorkspaceContents } from '../../../core/workspace';
import { pipEnvironmentOf, type OwnPackage } from './declared';
import { metadataOf, scriptsOf, shebangOf } from './own-package';

const PIP = ['python3', '-m', 'pip'];

export function toolLines(mentions: (words: RegExp) => boolean, dependencies?: Dependencies): string[] {
  const { python } = pipEnvironmentOf(dependencies?.pip);
  return [
    ...(python ? [`COPY --from=python:${python}-bookworm /usr/local /usr/local`] : []),
    // Those images have no bytecode, so each start of Python in a read-only one would compile the standard library.
    'RUN python3 -m compileall -qq -j0 /usr/local/lib/python3* || true',
    ...(!dependencies?.pip && mentions(/\bpy\.?test\b/) ? ['RUN pip install --no-cache-dir pytest'] : []),
  ];
}

/** Gives an exported task's own Python what a workspace's virtual environment has. */
export function packageLines({ use }: Pick<WorkspaceContents, 'use'>): string[] {
  const { packages = [], project } = pipEnvironmentOf(use?.dependencies?.pip);
  return [
    ...(packages.length > 0 ? [run([...PIP, 'install', '--no-cache-dir', '--', ...packages])] : []),
    ...(project ? [run([...PIP, 'uninstall', '--yes', project.name]), run(['sh', '-c', linkLine(project)])] : []),
  ];
}

function linkLine(project: OwnPackage): string {
  const write = (file: string, text: string): string => `${shellLine(['printf', '%s', text])} >${shellLine([file])}`;
  const metadata = metadataOf(project);
  const paths = (project.paths ?? ['.']).map((each) => `${path.posix.join('/app', each)}\n`);
  return [
    `cd "$(python3 -c 'import site; print(site.getsitepackages()[0])')"`,
    write('workspace.pth', paths.join('')),
    shellLine(['mkdir', '-p', ...new Set(metadata.map(([file]) => path.posix.dirname(file)))]),
    ...metadata.map(([file, text]) => write(file, text)),
    `cd "$(python3 -c 'import sys; print(sys.prefix)')/bin"`,
    ...scriptsOf(project).map(
      ([name, body]) => `${write(name, shebangOf('/usr/local/bin/python3') + body)} && chmod 755 ${name}`,
    ),
  ].join(' && ');
}

function run(words: string[]): string {
  return `RUN ${JSON.stringify(words)}`;
}
