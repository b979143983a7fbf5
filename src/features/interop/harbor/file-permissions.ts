import { shellLine } from '../../../core/shell-quoting';
import type { Environment, WorkspaceFactory } from '../../../core/workspace';
import { findProgram } from '../../../execution/processes/find-program';
import { runProcess } from '../../../execution/processes/process';

const CAPABILITIES = '-dac_override,-dac_read_search';
const OPTIONS = ['--bounding-set', CAPABILITIES, '--inh-caps', CAPABILITIES];
const PROBE_SECONDS = 60;

/**
 * Harbor grades as root, who may read and write any file. A test that expects "permission denied" would then fail
 * the solution that passed it in the sandbox.
 */
export async function obeyingPermissions(
  workspaces: WorkspaceFactory,
  environment: Environment,
): Promise<WorkspaceFactory> {
  if (process.getuid?.() !== 0) return workspaces;
  const program = await findProgram('setpriv', environment);
  const probe = { args: [...OPTIONS, 'true'], environment, cwd: '/', timeoutSeconds: PROBE_SECONDS };
  if (!program || (await runProcess({ program, ...probe })).exitCode !== 0) {
    workspaces.warn('The checks ignore file permissions, since they run as root and setpriv does not work here.');
    return workspaces;
  }
  const lineFor = (command: string): string => `exec ${shellLine([program, ...OPTIONS, '/bin/sh', '-c', command])}`;
  return {
    ...workspaces,
    async open(contents, signal) {
      const workspace = await workspaces.open(contents, signal);
      return { ...workspace, run: (request) => workspace.run({ ...request, command: lineFor(request.command) }) };
    },
  };
}
