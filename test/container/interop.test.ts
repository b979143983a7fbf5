import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { DEFAULT_RUN_SETTINGS } from '../../src/bench/settings/settings';
import { emptyBench, exported } from '../features/interop/support';
import { casewrightJson } from '../helpers/cli';
import { putFiles, tempFolder } from '../helpers/folders';
import { git } from '../helpers/git';
import { asArtifact, sampleBench } from '../helpers/sample-case';
import { BASE, engine, resultsOf } from './support';

const BOTH = ['--profile', 'oracle', '--profile', 'noop', '--trust-bench'];
const fee = (body: string) => `def fee(weight):\n    return ${body}\n`;
const RIGHT = fee('15 if weight > 20 else 5');
const test = (weight: number, price: number) =>
  `from fees import fee\n\ndef test_fee():\n    assert fee(${weight}) == ${price}\n`;
const adding = (file: string, text: string) =>
  `--- /dev/null\n+++ b/${file}\n@@ -0,0 +1,${text.split('\n').length - 1} @@\n${text.replace(/^(?=.*\n)/gm, '+')}`;

describe('tasks and their images', () => {
  it('builds an exported Harbor task, gets its rewards in it, and runs it there once it is back', async () => {
    const verifier = {
      commands: ['python3 -m pytest test_fee.py'],
      hidden_commands: ['python3 -m pytest hidden/test_edge.py'],
    };
    const paths = { allowed_paths: ['fees.py'], solution_paths: ['fees.py'] };
    const root = sampleBench({
      cases: [{ id: 'fee-001', language: 'python', fixture: 'fixtures/fee', ...paths, verifier }],
      files: {
        'fixtures/fee/fees.py': fee('5'),
        'fixtures/fee/test_fee.py': test(30, 15),
        'fixtures/fee/hidden/test_edge.py': test(20, 5),
        'solutions/fee-001.txt': asArtifact({ 'fees.py': RIGHT }),
      },
    });
    const { folder, warnings } = await exported(root, 'harbor', ['fee-001'], {
      readSettings: async () => ({ ...DEFAULT_RUN_SETTINGS, sandbox: 'container' }),
    });
    assert.doesNotMatch(warnings.join(), /reference solution|may lack/);
    const task = path.join(folder, 'fee-001');
    await engine('build', '--network', 'none', '--tag', 'localhost/fee-001', `${task}/environment`);
    const mounts = ['tests', 'solution'].flatMap((part) => ['--volume', `${task}/${part}:/${part}:ro`]);
    const reward = 'sh /tests/test.sh >&2; cat /logs/verifier/reward.txt';
    const trials = `sh /solution/solve.sh; ${reward}; sed -i 's/> 20/>= 20/' fees.py; ${reward}`;
    const { stdout } = await engine(
      'run',
      '--rm',
      '--network',
      'none',
      ...mounts,
      'localhost/fee-001',
      'sh',
      '-c',
      trials,
    );
    assert.equal(stdout, '1\n0');

    const other = emptyBench();
    await casewrightJson(other, ['import', task, '--from', 'harbor']);
    const { results, verdicts, said } = await resultsOf(other, BOTH);
    assert.deepEqual(verdicts, ['pass', 'fail'], said);
    assert.equal(results[0].image.name, 'casewright-image/Dockerfile');
    assert.deepEqual(results[0].hidden_commands[0].tests.length, 1);
  });

  it("takes the fixture of another's task from its built image, and hides what that was built from", async () => {
    const task = tempFolder({
      'count/task.toml': '',
      'count/instruction.md': 'Write the number of lines of /app/in.txt to /app/out.txt.\n',
      'count/environment/Dockerfile': `FROM ${BASE}\nWORKDIR /app\nCOPY make.sh /opt/\nRUN sh /opt/make.sh\n`,
      'count/environment/make.sh': 'seq 3 >in.txt; echo 3 >/opt/expected; echo "cat /app/out.txt" >show.sh\n',
      'count/tests/test.sh':
        'test "$(sh /app/show.sh) $(ls /app | xargs)" = "$(cat /opt/expected) hidden in.txt out.txt show.sh"\necho $((!$?)) >/logs/verifier/reward.txt\n',
      'count/solution/solve.sh': 'grep -c . /app/in.txt >/app/out.txt\n',
    });
    const root = emptyBench();
    const args = ['import', task, '--from', 'harbor', '--run-solutions', '--trust-bench'];
    const { json } = await casewrightJson(root, args);
    assert.equal(fs.readFileSync(path.join(root, 'fixtures', json.imported[0].id, 'in.txt'), 'utf8'), '1\n2\n3\n');
    const { verdicts, said } = await resultsOf(root, BOTH);
    assert.deepEqual(verdicts, ['pass', 'fail'], said);
  });

  it('keeps the work in a folder that the image leaves empty', async () => {
    const task = tempFolder({
      'write/task.toml': '',
      'write/instruction.md': 'Write 3 to /app/output/result.txt.\n',
      'write/environment/Dockerfile': `FROM ${BASE}\nWORKDIR /app\nRUN mkdir -p /app/output\n`,
      'write/tests/test.sh': 'grep -q 3 /app/output/result.txt\necho $((!$?)) >/logs/verifier/reward.txt\n',
      'write/solution/solve.sh': 'echo 3 >/app/output/result.txt\n',
    });
    const root = emptyBench();
    const { json } = await casewrightJson(root, [
      'import',
      task,
      '--from',
      'harbor',
      '--run-solutions',
      '--trust-bench',
    ]);
    assert.deepEqual(json.refused, []);
    assert.deepEqual(fs.readdirSync(path.join(root, 'fixtures', json.imported[0].id, 'output')), []);
    // As after a clone, since git keeps no empty folder.
    fs.rmdirSync(path.join(root, 'fixtures', json.imported[0].id, 'output'));
    const { verdicts, said } = await resultsOf(root, ['--agent-command', 'echo 3 >output/result.txt', '--trust-bench']);
    assert.deepEqual(verdicts, ['pass'], said);
  });

  it("runs a SWE-bench instance in its image's environment, on the workspace's code and the image's builds", async () => {
    const source = (body: string) => `from built import LIMIT\n${fee(body)}`;
    const [before, after] = [source('5'), source('15 if weight > LIMIT else 5')];
    const environment = '/opt/miniconda3/envs/testbed';
    const context = tempFolder({
      'testbed/src/fees.py': before,
      'testbed/src/built.py': 'LIMIT = 20\n',
      python3: '#!/bin/sh\nPYTHONPATH=$PYTHONPATH:/testbed/src exec /usr/bin/python3 "$@"\n',
      Dockerfile: `FROM ${BASE}\nCOPY testbed /testbed\nCOPY python3 ${environment}/bin/\nRUN chmod 755 ${environment}/bin/*\n`,
    });
    await engine('build', '--tag', 'docker.io/swebench/sweb.eval.x86_64.post_1776_fees-7:latest', context);

    const repo = tempFolder({ 'src/fees.py': before });
    for (const words of [['init'], ['add', '.'], ['commit', '-m', 'Start']]) git(repo, ...words);
    putFiles(repo, { 'src/fees.py': after });
    const instance = {
      instance_id: 'post__fees-7',
      base_commit: git(repo, 'rev-parse', 'HEAD').trim(),
      problem_statement: 'Heavy parcels cost 15.',
      patch: git(repo, 'diff'),
      test_patch: adding('tests/test_fee.py', test(21, 15)),
      FAIL_TO_PASS: ['tests/test_fee.py::test_fee'],
    };
    const [root, file] = [emptyBench(), path.join(tempFolder({ 'a.json': JSON.stringify([instance]) }), 'a.json')];
    await casewrightJson(root, ['import', file, '--from', 'swe-bench', '--repo', repo]);
    const { results, verdicts, said } = await resultsOf(root, BOTH);
    assert.deepEqual(verdicts, ['pass', 'fail'], said);
    assert.match(results[0].image.name, /^swebench\//);
  });
});
