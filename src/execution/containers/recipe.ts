import path from 'node:path';
import { EnvironmentError } from '../../core/errors';
import { textFile, textOf, type FileTree } from '../../core/files';
import type { WorkspaceContents } from '../../core/workspace';
import { toolchainLines } from '../../languages/image';

/** Docker's grammar of a name. It leaves no room for an option, or for a file as Podman would read one. */
const NAME = /^[a-z\d][\w.-]*(:\d+(?=\/))?(\/[a-z\d][\w.-]*)*(:\w[\w.-]*)?(@sha256:[\da-f]{64})?$/i;
const WORKDIR = /^(?!\/(tmp|dev|proc|sys)(\/|$))(\/[^/.][^/]*)+$/;

/** Where an image comes from. `name` is for people, unless there is nothing to build. */
export interface Recipe {
  name: string;
  build?: { dockerfile: string; context: FileTree; isBenchs: boolean };
}

export function recipeOf({ fixture, use }: Pick<WorkspaceContents, 'fixture' | 'use'>): Recipe {
  const { name, dockerfile, workdir } = use?.image ?? {};
  if (workdir !== undefined && !WORKDIR.test(workdir))
    throw new EnvironmentError(
      `The workspace cannot be shown at ${workdir}.`,
      'Make x-casewright.image.workdir an absolute folder such as /app, outside /tmp.',
    );
  if (dockerfile) return ofDockerfile(dockerfile, new Map([...fixture.files, ...(fixture.imageFiles ?? [])]));
  if (name && NAME.test(name)) return { name };
  if (use?.image) throw new EnvironmentError(`"${name ?? ''}" is no name of an image.`, 'Correct x-casewright.image.');

  // The case's words only choose among fixed lines, so this needs no trust. Its packages are fetched as everywhere.
  const text = [...toolchainLines(new Map([...fixture.files, ...(fixture.hidden ?? [])]), use), '']
    .map((line) => line.replace(/^(FROM |COPY --from=)(\S+)/, (_, lead: string, base: string) => lead + inFull(base)))
    .join('\n');
  const context = new Map([['Dockerfile', textFile(text)]]);
  return { name: 'default', build: { dockerfile: 'Dockerfile', context, isBenchs: false } };
}

/** As Docker reads a short name. Podman would ask which registry is meant. */
export function inFull(name: string): string {
  if (!name.includes('/')) return `docker.io/library/${name}`;
  return /^(localhost|[^/]*[.:][^/]*)\//.test(name) ? name : `docker.io/${name}`;
}

/** The context is the Dockerfile's folder. `files` holds no answer key, so no build can copy it. */
function ofDockerfile(written: string, files: FileTree): Recipe {
  const name = path.posix.normalize(written);
  if (textOf(files.get(name)) === null || files.get(name)?.mode === 'link')
    throw new EnvironmentError(
      `The fixture has no file ${written} outside hidden/.`,
      'Correct x-casewright.image.dockerfile, which is relative to the fixture.',
    );
  const folder = name.slice(0, name.lastIndexOf('/') + 1);
  const context = new Map(
    [...files].flatMap(([file, state]) => (file.startsWith(folder) ? [[file.slice(folder.length), state]] : [])),
  );
  return { name, build: { dockerfile: name.slice(folder.length), context, isBenchs: true } };
}
