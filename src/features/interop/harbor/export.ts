import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { stringify } from 'smol-toml';
import type { Case, Task } from '../../../core/case';
import { TIERS } from '../../../core/check';
import { UsageError } from '../../../core/errors';
import { splitOffImage, textFile, type FileState, type FileTree, type Fixture } from '../../../core/files';
import { listSome } from '../../../core/wording';
import { describeTask, listSection } from '../../../solving/drivers/task-text';
import { settleUnrunnable } from '../../../grading/availability';
import { GRAPH_CHECKS } from '../../../languages/semantic-checks';
import { commandsOf } from '../../../grading/tiers';
import { installedPath } from '../../../installation';
import type { ExportedCase, ExportFormat } from '../common/format';
import { shippedFile, movedInto } from '../common/file-trees';
import { APP_FOLDER, dockerfileOf, missingPrograms } from './dockerfile';
import { executablesOf, PACKED_CASE_FILE, PACKED_CASE_VERSION, type PackedCase } from './packed-case';
import { solutionFiles } from './solution';
import { recordExpectedTests } from './record';
import { relativeTo } from '../../../bench/cases/paths';
import { languagesOf } from '../../../grading/common/trees';
import type { Language } from '../../../languages/api/language';
import { hashTree } from '../../../support/disk/hash';

const AGENT_SECONDS = 1800;
/** For the image, and for fetching a fixture's dependencies. */
const PREPARING_SECONDS = 1200;
/**
 * At most: twice on the answer and twice with the fixture's own tests, since a timeout is tried again; once on the
 * untouched fixture; and five times with suspect lines changed.
 */
const RUNS_OF_A_COMMAND = 10;

/** The task carries Casewright's own grader, so there is no second set of rules to keep in step. */
export const harbor: ExportFormat = {
  takes: 'cases',
  async files(exported, options) {
    const { canary, warn } = options;
    const { definition, draft } = exported;
    const { hidden, emptyFolders = [], fields, solution } = draft;
    const all = draft.files ?? new Map<string, FileState>();
    const { files, imageFiles } = splitOffImage(all);
    const fixture = { files, imageFiles, hidden, emptyFolders, hash: hashTree(all) };
    refuseUngradable(definition, fixture);
    const comment = noticeLines(canary, (line) => `# ${line}`);
    const solutions = solutionFiles(draft, files, comment);
    const dockerfile = dockerfileOf(definition, files, hidden ?? new Map(), emptyFolders);
    for (const caveat of findCaveats(exported, dockerfile)) warn(`${fields.id}: ${caveat}`);
    const packed: PackedCase = {
      version: PACKED_CASE_VERSION,
      canary,
      // The grader runs in the task's container, and starts none.
      definition: { ...definition, task: { ...definition.task, image: undefined } },
      fields,
      files: Object.fromEntries(files),
      image_files: imageFiles && Object.fromEntries(imageFiles),
      empty_folders: emptyFolders,
      hidden_executables: executablesOf(hidden ?? new Map()),
      reference: solution === null ? undefined : await recordExpectedTests({ definition, fixture, solution }, options),
    };
    const paths = [...files.keys(), ...(hidden?.keys() ?? []), ...definition.task.solution_paths];
    return new Map([
      ['instruction.md', textFile(noticeLines(canary, (line) => `<!-- ${line} -->`) + instructionOf(definition.task))],
      ['task.toml', textFile(`${comment}${stringify(settingsOf(definition))}`)],
      ['environment/Dockerfile', textFile(comment + dockerfile)],
      ...movedInto(APP_FOLDER, files),
      ['tests/test.sh', await shippedFile('media/harbor/test.sh', 'executable')],
      [`tests/${PACKED_CASE_FILE}`, textFile(`${JSON.stringify(packed, null, 2)}\n`)],
      ...movedInto('tests', hidden),
      ...movedInto('tests/grader', await graderFiles(languagesOf(fixture, definition.task), paths)),
      ...solutions,
    ]);
  },
};

function refuseUngradable(definition: Case, fixture: Fixture): void {
  const { id } = definition.task;
  const commands = commandsOf(definition);
  const settled = TIERS.flatMap((tier) => settleUnrunnable(tier, commands[tier], fixture)).find(Boolean)?.check;
  if (settled?.status === 'unavailable')
    throw new UsageError(`${id} cannot be exported without its hidden checks.`, 'Name their folder with --answer-key.');
  if (settled) throw new UsageError(`${id} cannot be graded, and so not exported.`, settled.reason ?? '');
  const [link] = [...(fixture.hidden ?? [])].find(([, { mode }]) => mode === 'link') ?? [];
  if (link) throw new UsageError(`${id} has the link ${link}, which Harbor may not upload.`, 'Make it a file.');
}

function findCaveats({ definition, draft }: ExportedCase, dockerfile: string): string[] {
  const { task, key } = definition;
  const missing = missingPrograms(definition, dockerfile);
  return [
    draft.solution === null &&
      'It has no reference solution, so the task has no solve.sh, and expects the tests that the untouched fixture has.',
    task.image !== undefined && "The Dockerfile does not start from the case's own image; add what it needs.",
    missing.length > 0 && `The image may lack ${listSome(missing)}; add what it needs to the Dockerfile.`,
    task.knowledge_seed.length > 0 && 'Harbor has no knowledge tools, so the instruction gives the knowledge outright.',
    key.semantic_checks.some((name) => GRAPH_CHECKS.includes(name)) && 'The call of a knowledge tool is waived.',
    key.repair_seed_artifact !== null && 'Harbor has no repair loop, so the agent starts without the seeded answer.',
  ].filter((caveat) => caveat !== false);
}

/** Harbor hides from the agent the first lines of an instruction that are comments with the word "canary". */
function noticeLines(canary: string | null, asComment: (line: string) => string): string {
  const lines = canary?.split(/[\r\n]+/) ?? [];
  return lines.map((line) => `${asComment(`canary: ${line}`)}\n`).join('');
}

function instructionOf(task: Task): string {
  const knowledge = task.knowledge_seed.map(({ name, kind, description }) => `${name} (${kind}): ${description}`);
  const sections = [
    describeTask(task),
    listSection('Checks that must pass, run in /app', task.commands),
    listSection('What is known about this project', knowledge),
    'Work in /app; the paths above are relative to it. Every file that you add, change or delete there counts, so remove your scratch files.',
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function settingsOf(definition: Case): object {
  const { track, difficulty, language, task_type, timeout_seconds } = definition.task;
  const commandCount = Object.values(commandsOf(definition)).flat().length;
  return {
    schema_version: '1.4',
    metadata: {
      category: track,
      ...(difficulty && { difficulty }),
      tags: [language, task_type].filter((tag) => tag !== null),
    },
    agent: { timeout_sec: AGENT_SECONDS },
    verifier: { timeout_sec: PREPARING_SECONDS + RUNS_OF_A_COMMAND * commandCount * timeout_seconds },
    environment: { build_timeout_sec: PREPARING_SECONDS },
  };
}

/** In the layout of the package, where the grader looks for its hooks and for the grammars of these languages. */
async function graderFiles(languages: Language[], paths: string[]): Promise<FileTree> {
  const hooks = (await readdir(installedPath('dist', 'languages'), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relativeTo(installedPath(), path.join(parentPath, name)))
    .filter((file) => file.includes('/hooks/'));
  const grammars = languages.flatMap(({ syntax }) => syntax.exportedGrammars?.(paths) ?? Object.keys(syntax.grammars));
  const parser = ['tree-sitter.cjs', 'tree-sitter.wasm', ...grammars.map((name) => `tree-sitter-${name}.wasm`)];
  const files = ['dist/harbor-grader.cjs', ...hooks, ...parser.map((name) => `dist/grammars/${name}`)];
  return new Map(await Promise.all(files.map(async (file) => [file, await shippedFile(file)] as const)));
}
