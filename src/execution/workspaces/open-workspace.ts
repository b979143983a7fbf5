import { unlessAborted } from '../../core/waiting';
import { shellLine } from '../../core/shell-quoting';
import { programsAmong } from '../processes/find-program';
import type { ScratchFolder } from '../scratch/scratch-folder';
import type { DependencyCache } from '../dependencies/dependency-cache';
import { addSharedCache, populate } from '../dependencies/populate';
import { prepareLayer } from '../dependencies/layer';
import type { CommandOutcome, CommandRequest, Workspace, WorkspaceContents } from '../../core/workspace';
import { LANGUAGES } from '../../languages';
import type { SharedCache, SharedFolders } from '../../languages/api/dependencies';

const LOOKING_SECONDS = 120;
const SHARED_CACHES = LANGUAGES.flatMap(({ sharedCache }) => sharedCache ?? []);

/** Fills a scratch folder. `release` is called once the last of its commands has ended. */
export async function openWorkspace(
  dependencies: DependencyCache,
  scratch: ScratchFolder,
  contents: WorkspaceContents,
  signal: AbortSignal,
  release: () => Promise<void>,
): Promise<Workspace> {
  const fill = async (caches: SharedCache[], stop: AbortSignal, command?: string): Promise<SharedFolders[]> => {
    const filling = Promise.all(caches.map((cache) => cache.fill(contents.fixture, dependencies, command)));
    return (await unlessAborted(filling, stop)).filter((folders) => folders !== null);
  };
  const shared = await fill(SHARED_CACHES, signal);
  const layer = await unlessAborted(prepareLayer(dependencies, contents, shared), signal);
  const snapshot = await populate(dependencies.machine, scratch, contents, layer);
  for (const folders of shared) await addSharedCache(dependencies.machine, scratch, folders);
  const { workdir, digest: image } = dependencies.machine.image ?? {};
  if (workdir) scratch.provide({ view: { rules: [], links: [{ path: workdir, target: scratch.root }] } });

  const run = async (request: CommandRequest): Promise<CommandOutcome> => {
    // What a command needs besides must not be built on its own time.
    const lacking = SHARED_CACHES.filter(({ needsMore }) => needsMore.test(request.command));
    for (const folders of await fill(lacking, request.signal, request.command))
      await addSharedCache(dependencies.machine, scratch, folders);
    const hosts = request.grants?.hosts;
    if (!hosts) return scratch.run(request);
    const { runWithHosts } = await import('../network/run-with-hosts');
    return runWithHosts(dependencies.machine, scratch, request, hosts);
  };
  const dispose = async (): Promise<void> => {
    await scratch.stop();
    await release();
  };
  const { root, side: sideFolder, environment } = scratch;
  const findPrograms: Workspace['programsAmong'] = async (names, stop) => {
    if (!image || names.length === 0) return programsAmong(names, environment);
    const command = `for name in ${shellLine(names)}; do command -v "$name" >/dev/null && echo "$name"; done`;
    const { stdout } = await scratch.run({ command, timeoutSeconds: LOOKING_SECONDS, signal: stop });
    return new Set(stdout.split('\n').filter(Boolean));
  };
  return { root, alias: workdir, image, sideFolder, environment, programsAmong: findPrograms, run, snapshot, dispose };
}
