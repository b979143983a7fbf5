// Whose fault it is when the sandbox stops a check.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { exposedFolder, putProgram, useWorkspaceFactories } from '../execution/support';
import { putFiles } from '../helpers/folders';
import { files, RIGHT, source, TESTS, WRONG } from '../languages/python/python-sample';
import { gradeScenario, itGrades } from './scenarios';

const base = { files, command: 'python3 -m unittest tests.test_fee' };
const solution = { 'src/fee.py': RIGHT };

describe('a limit', () => {
  const GREEDY = 'import time\nheld = b"x" * 200_000_000\ntime.sleep(100)\n';
  itGrades({ ...base, task: { limits: { max_memory_mb: 100 } } }, [
    [
      'that the answer reaches',
      'fail resource_leak test_fail',
      { ...source(GREEDY + RIGHT), solution },
      /100 MB of memory/,
    ],
    [
      'that the reference solution reaches too',
      'error',
      { ...source(`${RIGHT}# mine\n`), solution, files: { 'tests/test_fee.py': GREEDY + TESTS } },
      /reference solution is stopped at the limit of 100 MB of memory.*--max-memory-mb/,
    ],
  ]);
});

describe('a path that the sandbox hides', () => {
  const folder = exposedFolder();
  putFiles(folder, { 'the rates': '15', tool: '' });
  const READS = `open("${folder}/the rates")\n`;
  const named = new RegExp(`${folder}/the rates, which the sandbox hides.*readable_paths`);
  const needy = { ...source(`${RIGHT}# mine\n`), files: { 'tests/test_fee.py': READS + TESTS } };
  const mentions = TESTS.replace('15)', `15, "${folder}/tool is unsafe")`);
  const notices = `print("${folder}/tool not found")\n${TESTS.replace('15)', '15, "GET /media: 404 Not Found")')}`;
  itGrades(base, [
    ['stops the reference solution', 'error', { ...needy, solution }, named],
    ['stops the untouched fixture', 'error', needy, named],
    [
      'is the program of the command',
      'error',
      { ...source(RIGHT), command: `${folder}/tool` },
      /tool, which the sandbox/,
    ],
    ['is wanted by the answer alone', 'fail test_fail', source(READS + RIGHT)],
    [
      'is what the answer was to do without',
      'fail test_fail',
      { files: { 'src/fee.py': READS + WRONG }, ...source(READS + RIGHT), solution },
    ],
    [
      'is missed only in a notice, or is a web page too',
      'fail test_fail',
      { ...source(`${WRONG}# mine\n`), files: { 'tests/test_fee.py': notices } },
    ],
    [
      'is only mentioned by a test',
      'fail test_fail',
      { ...source(`${WRONG}# mine\n`), files: { 'tests/test_fee.py': mentions } },
    ],
  ]);
});

describe('a script on the PATH whose interpreter the sandbox hides [native]', () => {
  const workspaces = useWorkspaceFactories();

  it('is an error that names the interpreter', async () => {
    const folder = exposedFolder();
    putProgram(`${folder}/elsewhere/shell`, ':');
    putFiles(folder, { 'tools/lint': `#!${folder}/elsewhere/shell\n` });
    fs.chmodSync(`${folder}/tools/lint`, 0o755);
    const opened = await workspaces({ environment: { PATH: `${folder}/tools:${process.env.PATH}` } });
    const { error } = await gradeScenario(base, { command: 'lint' }, { ...opened, open: opened.openContents });
    assert.match(error, /elsewhere\/shell, which the sandbox hides/);
  });
});
