import { textOf, type FileTree } from '../core/files';
import type { WorkspaceUse } from '../core/workspace';
import type { Image } from './api/toolchain';
import { languageNamed, languagesIn } from './lookup';

/** Debian with Python, a C compiler, git and make. An exported task's grader needs Node, whatever the case is written in. */
const BASE = [
  'FROM python:3.12-bookworm',
  'COPY --from=node:22-bookworm /usr/local /usr/local',
  // These lead to a Yarn that was not copied, and would keep npm from installing one.
  'RUN rm -f /usr/local/bin/yarn /usr/local/bin/yarnpkg',
];

export function imagePartsOf(files: FileTree, use: WorkspaceUse | undefined): Image[] {
  const named = languageNamed(use?.language);
  return [...new Set([...(named ? [named] : []), ...languagesIn([...files.keys()])])].map(
    ({ toolchain }) => toolchain.image,
  );
}

/** The start of a Dockerfile, with a case's toolchains. Files count too, since a command may only call a script. */
export function toolchainLines(files: FileTree, use: WorkspaceUse | undefined): string[] {
  const mentions = (words: RegExp): boolean =>
    [...(use?.commands ?? []), ...files.keys()].some((text) => words.test(text)) ||
    [...files.values()].some((state) => words.test(textOf(state) ?? ''));
  return [...BASE, ...imagePartsOf(files, use).flatMap((part) => part.tools?.(mentions, use?.dependencies) ?? [])];
}
