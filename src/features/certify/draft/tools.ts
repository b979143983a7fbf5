import type { BenchLocation } from '../../../bench/cases/bench';
import type { RunSettings } from '../../../bench/settings/settings';
import { UsageError } from '../../../core/errors';
import type { Profile } from '../../../core/profile';
import type { WorkspaceFactory } from '../../../core/workspace';
import type { Host } from '../../../runs/engine/run-request';
import { openBenchWorkspaces } from '../../../runs/engine/bench-workspaces';
import type { Permission } from '../../../runs/engine/without-sandbox';
import type { Model } from '../../../solving/models/model';
import { openModel } from '../../../solving/profiles/open-model';

/** What asks for a draft, and what tries it. */
export interface DraftTools {
  model: Model;
  maxContextCharacters: number;
  workspaces: WorkspaceFactory;
}

export interface DraftSetting {
  location: BenchLocation;
  settings: RunSettings;
  profile: Profile;
  host: Host;
  /** What may run where no sandbox works. */
  permission: Permission;
  warn: (message: string) => void;
}

/** The tools serve any number of drafts, and are closed when the work ends. */
export async function withDraftTools<T>(
  { location, settings, profile, host, permission, warn }: DraftSetting,
  work: (tools: DraftTools) => Promise<T>,
): Promise<T> {
  requireModel(profile);
  const model = await openModel(profile, host);
  const opening = openBenchWorkspaces(location, settings, { ...host, warn }, permission);
  try {
    return await work({ model, maxContextCharacters: profile.settings.max_context_chars, workspaces: await opening });
  } finally {
    await Promise.allSettled([model.close(), opening.then((workspaces) => workspaces.close())]);
  }
}

/** Names where the profile's prompts go. It leaves out an address's path and query, which may hold a key. */
export function requireModel({ name, source }: Profile): string {
  if (source.kind === 'endpoint') return URL.parse(source.url)?.origin ?? source.url;
  if (source.kind === 'editor') return `the editor's model provider ${source.vendor}`;
  const what = source.kind === 'command' ? 'is a command-line agent' : 'gives fixed answers';
  throw new UsageError(
    `Drafting needs a model to ask, and the profile "${name}" ${what}.`,
    'Choose a profile with an endpoint.',
  );
}
