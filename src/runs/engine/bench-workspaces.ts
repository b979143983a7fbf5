import type { BenchLocation } from '../../bench/cases/bench';
import { layersOf } from '../../bench/cases/case-contents';
import type { RunSettings } from '../../bench/settings/settings';
import type { WorkspaceFactory, WorkspaceOptions } from '../../core/workspace';
import { benchCache } from '../../support/disk/cache';
import { openPermitted, type Permission } from './without-sandbox';

/** Opens a workspace factory whose commands cannot see the bench or its answer key. */
export function openBenchWorkspaces(
  location: BenchLocation,
  settings: RunSettings,
  { environment, warn, progress }: Pick<WorkspaceOptions, 'environment' | 'warn' | 'progress'>,
  permission?: Permission,
): Promise<WorkspaceFactory> {
  const options = {
    ...workspaceSettings(settings),
    environment,
    secretFolders: layersOf(location),
    results: benchCache(location.root, 'expected'),
    warn,
    progress,
  };
  return openPermitted(options, permission);
}

export function workspaceSettings(
  settings: RunSettings,
): Omit<WorkspaceOptions, 'environment' | 'secretFolders' | 'warn'> {
  const { max_memory_mb, max_disk_mb, max_processes } = settings;
  return {
    workRoot: settings.work_root,
    sandbox: settings.sandbox,
    keepWorkspaces: settings.keep_workspaces,
    readablePaths: settings.readable_paths,
    limits: { max_memory_mb, max_disk_mb, max_processes },
    allowsLimit: settings.allowsLimit,
    trustsScripts: settings.trustsScripts,
    trustsImages: settings.trustsImages,
  };
}
