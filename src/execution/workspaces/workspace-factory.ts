import { setMaxListeners } from 'node:events';
import { mkdtempSync } from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../core/errors';
import { ScratchFolder } from '../scratch/scratch-folder';
import { Machines } from './machines';
import { openWorkspace } from './open-workspace';
import { versionsOf } from './versions';
import { abandonedFolders, removeLargeFolder } from '../scratch/scratch';
import { makeSharedMount } from '../scratch/shared-mount';
import type { WorkspaceFactory, WorkspaceOptions } from '../../core/workspace';
import { unlessAborted } from '../../core/waiting';
import { useOfChecks } from '../../languages/lookup';
import { fixtureOfFiles } from '../../support/disk/fixture';
import { writeTree } from '../../support/disk/write-tree';

export async function openWorkspaceFactory(options: WorkspaceOptions): Promise<WorkspaceFactory> {
  const { keepWorkspaces, warn } = options;
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const machines = await Machines.open(options, closing.signal);
  const machine = machines.host;
  const remove = (folder: string): Promise<void> =>
    removeLargeFolder(folder).catch((error: unknown) => warn(`Cannot remove ${folder}: ${messageOf(error)}.`));
  // Only `close` waits for this, so that a large leftover of a crashed run holds up no workspace.
  const swept = Promise.all((await abandonedFolders(machine.area)).map(remove));
  const folder = keepWorkspaces ? mkdtempSync(path.join(machine.area, 'kept-')) : machine.runFolder;
  const setting = JSON.stringify([
    machine.allowed,
    machines.isolation,
    machine.readablePaths,
    machine.limits.ofCase(),
    machine.trustsScripts([]),
  ]);
  const scratchFolders = new Set<ScratchFolder>();

  return {
    isolation: machines.isolation,
    scratchArea: machine.area,
    secretFolders: options.secretFolders,
    warn,
    hides: (file) => machine.view.hides(file),
    async open(contents, signal) {
      signal.throwIfAborted();
      const dependencies = await unlessAborted(machines.provide(contents), signal);
      closing.signal.throwIfAborted();
      const outer = mkdtempSync(folder + path.sep);
      const mount = makeSharedMount(dependencies.machine, outer);
      const scratch = await new ScratchFolder(
        dependencies.machine,
        mount.folder,
        mount,
        machine.limits.ofCase(contents.use?.limits),
      ).make();
      scratchFolders.add(scratch);
      const release = async (): Promise<void> => {
        if (scratchFolders.delete(scratch) && !keepWorkspaces) await remove(outer);
      };
      return openWorkspace(dependencies, scratch, contents, signal, release).catch(async (error: unknown) => {
        await release();
        throw error;
      });
    },
    async imageOf(definition, fixture, signal) {
      const providing = machines.provide({ fixture, use: useOfChecks(definition) });
      const { image } = (await unlessAborted(providing, signal)).machine;
      return image ? { name: image.name, digest: image.digest } : null;
    },
    versionsOf: (definition, fixture) => versionsOf(machines, definition, fixture),
    withRegistries: async (files, work) =>
      (await machines.provide({ fixture: fixtureOfFiles(files) })).fetchInScratch(async (fetcher) => {
        await writeTree(fetcher.root, files);
        return work({ root: fetcher.root, read: (file) => fetcher.read(file), run: (line) => fetcher.runScript(line) });
      }, machine.trustsScripts([])),
    results: {
      read: async (name, key) => (await options.results?.read(name, key + setting)) ?? null,
      write: async (name, key, value) => options.results?.write(name, key + setting, value),
    },
    async close() {
      closing.abort();
      await Promise.all([swept, machines.settled(), ...[...scratchFolders].map((scratch) => scratch.stop())]);
      if (keepWorkspaces) warn(`The workspaces are kept in ${folder}.`);
      await remove(machine.runFolder);
    },
  };
}
