import { cp, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { isHiddenPath, type FileTree, type Fixture } from '../../../core/files';
import type { Grade } from '../../../core/grade';
import { hashTree } from '../../../support/disk/hash';
import { readTree } from '../../../languages/read-tree';
import { grade } from '../../../grading/grade';
import { dropIgnored } from '../../../solving/submission/ignored-files';
import { submitTree } from '../../../solving/submission/read-submission';
import { openWorkspaceFactory } from '../../../execution/workspaces/workspace-factory';
import { removeFolder } from '../../../execution/scratch/scratch';
import type { Environment, WorkspaceFactory, WorkspaceContents } from '../../../core/workspace';
import { obeyingPermissions } from './file-permissions';
import { PACKED_CASE_FILE, restoreModes, type PackedCase } from './packed-case';
import { workspaceUse } from '../../../languages/lookup';

/** Grades an agent's folder against an exported task's `tests/`. The container is the only sandbox. */
export async function gradeFolder(
  tests: string,
  app: string,
  environment: Environment,
  warn: (message: string) => void,
): Promise<Grade> {
  const packed = JSON.parse(await readFile(path.join(tests, PACKED_CASE_FILE), 'utf8')) as PackedCase;
  const { definition, reference: recorded } = packed;
  const files = new Map(Object.entries(packed.files));
  const hidden = restoreModes(await readTree(tests, (file) => !isHiddenPath(file)), packed);
  const fixture: Fixture = {
    files,
    hidden: hidden.size > 0 ? hidden : null,
    emptyFolders: packed.empty_folders,
    hash: hashTree(files),
  };
  const { signal } = new AbortController();
  const options = { workRoot: null, sandbox: 'off', keepWorkspaces: false, allowsLimit: () => true } as const;
  const workspaces = await openWorkspaceFactory({ ...options, secretFolders: [], environment, warn });
  try {
    const contents = {
      fixture,
      files,
      setupCommands: definition.task.setup_commands,
      use: workspaceUse(definition.task, definition.task.commands),
    };
    const { kept } = dropIgnored(definition.task, files, await readWork(app, workspaces, contents, signal));
    const submission = submitTree(files, kept);
    const request = { definition, fixture, recorded, submission, signal };
    return await grade({
      ...request,
      graphTools: 'waived',
      workspaces: await obeyingPermissions(workspaces, environment),
    });
  } finally {
    await workspaces.close();
  }
}

/** Through a workspace, which knows what setup and package managers leave behind and is no change of the agent's. */
async function readWork(
  app: string,
  workspaces: WorkspaceFactory,
  contents: WorkspaceContents,
  signal: AbortSignal,
): Promise<FileTree> {
  const workspace = await workspaces.open(contents, signal);
  const { root } = workspace;
  for (const name of await readdir(root)) await removeFolder(path.join(root, name));
  await cp(app + path.sep + '.', root, { recursive: true, verbatimSymlinks: true });
  return workspace.snapshot();
}
