import { UsageError } from '../core/errors';
import { LANGUAGES } from '.';
import type { Language } from './api/language';
import { hiddenCommandsOf, type Case, type Task } from '../core/case';
import type { WorkspaceUse } from '../core/workspace';

export const TOOLCHAINS = LANGUAGES.map(({ toolchain }) => toolchain);

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.source.test(path));
}

/** The languages that have a source file or a manifest among these. */
export function languagesIn(paths: string[]): Language[] {
  return LANGUAGES.filter(({ files, packageManagers = [] }) =>
    paths.some((path) => files.source.test(path) || packageManagers.some(({ manifest }) => path === manifest)),
  );
}

/** The language of most files in the first group that has any source code. */
export function mainLanguageOf(...groups: string[][]): Language | undefined {
  const tested = commonest(LANGUAGES, 'suite', groups);
  const candidates = LANGUAGES.filter((language) => !language.files.isGuest || (tested ?? language) === language);
  return commonest(candidates, 'source', groups);
}

function commonest(languages: Language[], kind: 'source' | 'suite', groups: string[][]): Language | undefined {
  for (const paths of groups) {
    const share = ({ files }: Language): number => paths.filter((path) => files[kind].test(path)).length;
    const [most] = languages.filter((language) => share(language) > 0).sort((a, b) => share(b) - share(a));
    if (most) return most;
  }
  return undefined;
}

/** A case's language is free text, and may end with a version. */
export function languageNamed(text: string | null | undefined): Language | undefined {
  const word = text?.toLowerCase().replace(/[\d .]+$/, '') ?? '';
  return LANGUAGES.find(({ name, aliases }) => name === word || aliases.includes(word));
}

export function requireLanguage(text: string): Language {
  const language = languageNamed(text);
  if (language) return language;
  throw new UsageError(
    `There is no template for ${text}.`,
    `Choose one of ${LANGUAGES.map(({ name }) => name).join(', ')}; or start from a folder.`,
  );
}

/** What these commands of a case will use in a workspace. */
export function workspaceUse(
  { language, limits, dependencies, image }: Pick<Task, 'language' | 'limits' | 'dependencies' | 'image'>,
  commands: string[],
): WorkspaceUse {
  return { language: languageNamed(language)?.name ?? null, commands, limits, dependencies, image };
}

export function useOfChecks({ task, key }: Case): WorkspaceUse {
  return workspaceUse(task, [...task.commands, ...hiddenCommandsOf(key)]);
}
