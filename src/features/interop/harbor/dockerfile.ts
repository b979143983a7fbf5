import type { Case } from '../../../core/case';
import type { FileTree } from '../../../core/files';
import { parseShellLine, programName } from '../../../support/shell/shell-line';
import { repositoryLine } from '../../../execution/dependencies/setup-commands';
import { executablesOf } from './packed-case';
import { imagePartsOf, toolchainLines } from '../../../languages/image';
import { TOOLCHAINS, useOfChecks } from '../../../languages/lookup';

export const APP_FOLDER = 'environment/app';

const IN_IMAGE = new Set([
  ...TOOLCHAINS.flatMap(({ image }) => image.programs),
  ...`make git sh bash env cd cp mv rm ln mkdir mktemp rmdir touch chmod cat echo printf test [ [[ true false
  : . exit export set unset trap read grep egrep sed awk find xargs diff cmp head tail sort uniq tr cut wc tee ls pwd
  sleep timeout sha256sum tar`.split(/\s+/),
]);

export function dockerfileOf(definition: Case, files: FileTree, hidden: FileTree, emptyFolders: string[]): string {
  const run = (...words: string[]): string => `RUN ${JSON.stringify(words)}`;
  const forEach = (command: string[], operands: string[]): string[] =>
    operands.length > 0 ? [run(...command, '--', ...operands)] : [];
  const whole = new Map([...files, ...hidden]);
  const use = useOfChecks(definition);
  const setup = definition.task.setup_commands;
  const repository = setup.length > 0 && repositoryLine(setup, use.dependencies?.version);
  const fetching = (isEarly: boolean): string[] =>
    imagePartsOf(whole, use)
      .filter((image) => (image.precedes?.(setup, use.dependencies) ?? false) === isEarly)
      .flatMap((image) => image.dependencies?.({ files, use }) ?? []);
  const lines = [
    ...toolchainLines(whole, use),
    '',
    'WORKDIR /app',
    ...(files.size > 0 ? ['COPY app/ ./'] : []),
    '# A changed mode is a change, and a copy of this task may not have kept them.',
    'RUN find . -type f -exec chmod 644 {} +',
    ...forEach(['chmod', '755'], executablesOf(files)),
    ...forEach(['mkdir', '-p'], emptyFolders),
    ...fetching(true),
    ...(repository ? [repository, ...setup, 'rm -rf .git'] : setup).map((command) => run('sh', '-c', command)),
    ...fetching(false),
  ];
  return `${lines.join('\n')}\n`;
}

/** Programs that the checks call, and that neither the image nor, by its words, a step of the Dockerfile or a listed package provides. */
export function missingPrograms(definition: Case, dockerfile: string): string[] {
  // The case's own steps are lists of words, and those of the toolchains are not.
  const installing = dockerfile.match(/^RUN \[.*/gm);
  const setup = JSON.stringify([installing, definition.task.dependencies]);
  const called = useOfChecks(definition)
    .commands.flatMap(parseShellLine)
    .filter(({ program }) => /^[\w.+-]+$/.test(program))
    .map(programName);
  return [...new Set(called)].filter((name) => !IN_IMAGE.has(name) && !setup.includes(name));
}
