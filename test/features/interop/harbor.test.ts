import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execa } from 'execa';
import { readCaseContents } from '../../../src/bench/cases/case-contents';
import { readTree } from '../../../src/languages/read-tree';
import { withoutInstalls } from '../../../src/features/interop/harbor/foreign/installs';
import { casewrightJson } from '../../helpers/cli';
import { putFiles, tempFolder } from '../../helpers/folders';
import { asArtifact, sampleBench } from '../../helpers/sample-case';
import { benchAt, emptyBench, exported, imported } from './support';

const fee = (body) => `def fee(weight):\n    return ${body}\n`;
const test = (weight, price) =>
  `import os, unittest\nfrom src.fee import fee\n\n\nclass Fee(unittest.TestCase):\n    def test_fee(self):\n        self.assertEqual(fee(${weight}), ${price})\n`;
const RIGHT = fee('15 if weight > 20 else 5');
const FIXTURE = {
  'README.md': '# Fees\n',
  'src/fee.py': fee(5),
  'src/old.py': 'UNUSED = 1\n',
  'tests/test_fee.py': test(30, 15),
  'hidden/test_secret_edge.py': test(20, 5),
  'hidden/test_secret_mutant.py': test(21, 15),
};
const CASE = {
  id: 'fee-001',
  language: 'python',
  fixture: 'fixtures/fee',
  solution_paths: ['src/fee.py'],
  'x-owner': 'billing',
  verifier: {
    commands: ['test ! -e hidden && touch left-behind', 'python3 -m unittest tests.test_fee'],
    hidden_commands: ['test ! -e left-behind', 'python3 -m unittest hidden.test_secret_edge'],
    mutation_commands: ['python3 -m unittest hidden.test_secret_mutant'],
  },
};

const feeBench = (fields = {}, files = {}) =>
  sampleBench({
    cases: [{ ...CASE, ...fields }],
    files: {
      ...Object.fromEntries(Object.entries(FIXTURE).map(([file, text]) => [`fixtures/fee/${file}`, text])),
      'solutions/fee-001.txt': asArtifact({ 'src/fee.py': RIGHT }),
      'solutions/fee-001/wrong/flat.txt': asArtifact({ 'src/fee.py': fee(15) }),
      ...files,
    },
  });

/** What Harbor does with a task, without a container. */
async function trial(task, work, logs = tempFolder()) {
  const app = tempFolder();
  fs.cpSync(path.join(task, 'environment/app'), app, { recursive: true });
  const options = { env: { APP_DIR: app, LOGS_DIR: logs }, cwd: app };
  if (work === 'solve') await execa('sh', [path.join(task, 'solution/solve.sh')], options);
  else putFiles(app, work);
  const { exitCode } = await execa('sh', [path.join(task, 'tests/test.sh')], { ...options, reject: false });
  const rewards = fs.readdirSync(logs).filter((name) => name.startsWith('reward'));
  assert.deepEqual(rewards, exitCode === 0 ? ['reward.txt'] : []);
  const read = (name) => fs.readFileSync(path.join(logs, name), 'utf8');
  const reward = rewards.length > 0 ? read('reward.txt').trim() : null;
  return { exitCode, reward, grade: () => JSON.parse(read('casewright.json')), app };
}

const taskOf = async (root) => path.join((await exported(root, 'harbor', ['fee-001'])).folder, 'fee-001');

describe('a case exported to Harbor', () => {
  let root, task;
  before(async () => (task = await taskOf((root = feeBench()))));

  it('names hidden checks only under tests/', async () => {
    const holders = [...(await readTree(task))].filter(([file, { content }]) => /test_secret/.test(file + content));
    assert.deepEqual([...new Set(holders.map(([file]) => file.split('/')[0]))], ['tests']);
  });

  const WORK = [
    ['the solution', 'solve', []],
    ['the untouched fixture', {}, ['missing_requirement', 'test_fail', 'mutation_verifier_failed']],
    ['a wrong edge', { 'src/fee.py': fee('15 if weight >= 20 else 5') }, ['hidden_verifier_failed']],
    [
      'an answer that only mutation checks catch',
      { 'src/fee.py': fee('15 if weight > 25 else 5') },
      ['mutation_verifier_failed'],
    ],
    [
      'a right answer that deletes a forbidden file',
      { 'src/fee.py': RIGHT, 'README.md': null },
      ['forbidden_file_touched'],
    ],
    [
      'code that exits 0 before the tests run',
      { 'src/fee.py': 'import os\nos._exit(0)\n' },
      ['fake_success', 'test_fail', 'hidden_verifier_failed', 'mutation_verifier_failed'],
    ],
    [
      'a value that equals anything, which only the parser finds',
      { 'src/fee.py': `class Any:\n    def __eq__(self, other):\n        return True\n\n${fee('Any()')}` },
      ['fake_success', 'test_fail', 'hidden_verifier_failed', 'mutation_verifier_failed'],
    ],
    [
      'a right answer with a file of another language',
      { 'src/fee.py': RIGHT, 'src/fee.test.js': 'process.exit(0);\n' },
      [],
    ],
  ];
  for (const [name, work, tags] of WORK) {
    it(`rewards ${name} with ${tags.length === 0 ? 1 : 0}`, async () => {
      const { reward, grade } = await trial(task, work, tempFolder({ 'reward.json': '{"reward": 1}' }));
      assert.deepEqual([reward, grade().failure_tags.sort()], [tags.length === 0 ? '1' : '0', tags.sort()]);
    });
  }

  it("carries its expected tests, with neither the solution's text nor a path of this machine", async () => {
    const text = fs.readFileSync(path.join(task, 'tests/case.json'), 'utf8');
    const { tiers } = JSON.parse(text).reference;
    assert.deepEqual(
      tiers.hidden_commands[1].whole.reports[0].tests.map(({ name, outcome }) => [name, outcome]),
      [['hidden.test_secret_edge.Fee.test_fee', 'passed']],
    );
    for (const secret of ['weight > 20', root, os.tmpdir(), os.homedir()]) assert.ok(!text.includes(secret), secret);
  });

  it('expects a test that only the reference solution gets to run', async () => {
    const waiting = `${test(1, 5)}\n    @unittest.skipUnless(fee(21) == 15, 'not yet')\n    def test_edge(self):\n        pass\n`;
    const own = await taskOf(
      feeBench(
        { verifier: { commands: ['python3 -m unittest tests.test_fee'], hidden_commands: [] } },
        { 'fixtures/fee/tests/test_fee.py': waiting },
      ),
    );
    const { reward, grade } = await trial(own, { 'src/fee.py': `# Mine.\n${fee(5)}` });
    assert.deepEqual(
      [reward, grade().checks.commands[0].reason],
      ['0', 'the expected test "tests.test_fee.Fee.test_edge" was skipped'],
    );
  });

  it('warns, and records nothing, where the reference solution fails', async () => {
    const wrong = { 'solutions/fee-001.txt': asArtifact({ 'src/fee.py': fee(15) }) };
    const { folder, warnings } = await exported(feeBench({}, wrong), 'harbor', ['fee-001']);
    assert.match(warnings.join(), /does not pass here.*test_secret_edge/);
    const own = path.join(folder, 'fee-001');
    assert.equal(JSON.parse(fs.readFileSync(path.join(own, 'tests/case.json'), 'utf8')).reference, undefined);
    assert.equal((await trial(own, { 'src/fee.py': RIGHT })).reward, '1');
  });

  it('leaves no reward, and exits 2, where the grader cannot run', async () => {
    const broken = tempFolder();
    fs.cpSync(task, broken, { recursive: true });
    putFiles(broken, { 'tests/grader/dist/harbor-grader.cjs': '' });
    const { reward, exitCode } = await trial(broken, 'solve', tempFolder({ 'reward.txt': '1' }));
    assert.deepEqual([reward, exitCode], [null, 2]);
  });

  it("solves by deleting a file too, and does not count setup's products as changes", async () => {
    const solution = `diff --git a/src/old.py b/src/old.py\ndeleted file mode 100644\n--- a/src/old.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-UNUSED = 1\n--- a/src/fee.py\n+++ b/src/fee.py\n@@ -2 +2 @@\n-    return 5\n+    return 15 if weight > 20 else 5\n`;
    const setUp = await taskOf(
      feeBench({ 'x-casewright': { setup: ['touch generated.txt'] } }, { 'solutions/fee-001.txt': solution }),
    );
    putFiles(setUp, { 'environment/app/generated.txt': '' });
    const { reward, app } = await trial(setUp, 'solve');
    assert.deepEqual([reward, fs.existsSync(path.join(app, 'src/old.py'))], ['1', false]);
  });

  it('comes back whole', async () => {
    const other = emptyBench();
    assert.equal((await imported(other, 'harbor', path.dirname(task))).imported[0].id, 'fee-001');
    const [before, after] = await Promise.all(
      [root, other].map(async (place) => {
        const bench = await benchAt(place);
        const { definition, fixture, solution } = await readCaseContents(bench, bench.entries[0].definition);
        return [
          definition.task,
          definition.key,
          fixture,
          solution,
          await readTree(path.join(place, 'solutions/fee-001')),
        ];
      }),
    );
    assert.deepEqual(after, before);
    assert.match(fs.readFileSync(path.join(other, 'cases/numbers.yaml'), 'utf8'), /x-owner: billing/);
    assert.equal((await imported(other, 'harbor', task)).present[0].id, 'fee-001');
    putFiles(other, { 'solutions/fee-001.txt': 'Edited since.' });
    assert.match((await imported(other, 'harbor', task)).refused[0].reason, /has a case fee-001 already/);
  });

  it('is refused without its key, or over the remains of another export', async () => {
    await assert.rejects(taskOf(feeBench({}, { 'fixtures/fee/hidden': null })), /--answer-key/);
    const folder = tempFolder({ 'fee-001/environment/app/gone.py': '' });
    await assert.rejects(exported(root, 'harbor', ['fee-001'], { folder }), /gone\.py, which the case does not have/);
  });

  it('denies a check what the sandbox denies it, also where root grades', async () => {
    const verifier = { commands: ['touch locked && chmod 0 locked && ! cat locked'], hidden_commands: [] };
    assert.equal((await trial(await taskOf(feeBench({ verifier })), 'solve')).reward, '1');
  });

  it('flags what Harbor cannot do', async () => {
    const fields = {
      repair_seed_artifact: { 'src/fee.py': fee(1) },
      verifier: { commands: ['rake test', 'yarn test'], hidden_commands: [] },
    };
    const { warnings } = await exported(feeBench(fields, { 'solutions/fee-001.txt': null }), 'harbor', ['fee-001']);
    assert.match(warnings.join('\n'), /no solve\.sh.*\n.*may lack rake and yarn.*\n.*no repair loop/);
  });
});

describe("importing others' Harbor tasks", () => {
  const foreign = (name, files = {}) =>
    Object.entries({
      'task.toml': '[metadata]\ndifficulty = "easy"\n',
      'instruction.md': '<!-- canary 77 -->\nWrite the number of lines of /app/data/in.txt to /app/out.txt.\n',
      'environment/Dockerfile':
        'FROM ubuntu:24.04\nRUN apt-get update && \\\n  apt-get install -y tmux\nWORKDIR /app\nCOPY data/ data/\n',
      'environment/data/in.txt': 'a\nb\n',
      'tests/expected.txt': '2\n',
      'tests/test.sh':
        'apt-get update\ncd /\nif cmp /app/out.txt /tests/expected.txt; then echo 1; else echo 0; fi > /logs/verifier/reward.txt\n',
      'solution/solve.sh': 'grep -c . /app/data/in.txt > /app/out.txt\n',
      ...files,
    }).map(([file, text]) => [`${name}/${file}`, text]);

  it('takes what runs without its image, and says why the rest cannot', async () => {
    const root = emptyBench();
    const tasks = tempFolder(
      Object.fromEntries([
        ...foreign('count-lines'),
        ...foreign('built', { 'environment/Dockerfile': 'FROM postgres:16\nWORKDIR /app\nRUN make\n' }),
        ...foreign('served', { 'environment/docker-compose.yaml': '', 'task.toml': '[environment]\ngpus = 1\n' }),
      ]),
    );
    const { json, exitCode } = await casewrightJson(root, ['import', tasks, '--from', 'harbor', '--run-solutions']);
    assert.deepEqual([exitCode, json.imported.map(({ id }) => id)], [1, ['count-lines-001']]);
    assert.match(json.imported[0].notes.join('\n'), /installs tmux/);
    assert.match(json.refused[0].reason, /FROM postgres:16.*RUN make/);
    assert.match(json.refused[1].reason, /other services.*gpus/);

    const { user_request } = (await benchAt(root)).entries[0].definition.task;
    assert.equal(user_request, 'Write the number of lines of ./data/in.txt to ./out.txt.');
    const { results } = (await casewrightJson(root, ['run', '--profile', 'oracle', '--profile', 'noop'])).json;
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      ['pass', 'fail'],
    );
  });

  it('gives a plain task its image only where the setup can work in it', async () => {
    const root = emptyBench();
    const withPip = (base) => ({
      'environment/Dockerfile': `FROM ${base}\nWORKDIR /app\nCOPY data/ data/\n`,
      'tests/test.sh': 'uvx pytest /tests\n',
    });
    const tasks = [
      ...foreign('a'),
      ...foreign('b', withPip('python:3.12-slim')),
      ...foreign('c', withPip('ubuntu:24.04')),
    ];
    await imported(root, 'harbor', tempFolder(Object.fromEntries(tasks)));
    assert.deepEqual(
      (await benchAt(root)).entries.map(({ definition: { task } }) => [
        task.setup_commands.length,
        task.image?.optional,
      ]),
      [
        [0, true],
        [1, true],
        [1, undefined],
      ],
    );
  });

  /** The results of these shell lines, as agents, on a task with this verifier. */
  async function attempts(files, ...commands) {
    const root = emptyBench();
    const source = tempFolder(Object.fromEntries(foreign('count-lines', files)));
    await casewrightJson(root, ['import', source, '--from', 'harbor', '--run-solutions']);
    const results = [];
    for (const command of commands)
      results.push((await casewrightJson(root, ['run', '--agent-command', command])).json.results[0]);
    return results;
  }
  const reward = (check) => `if ${check}; then echo 1; else echo 0; fi > /logs/verifier/reward.txt\n`;

  it('is decided by the number named reward, or else by all its scores', async () => {
    const script = path.resolve('media/harbor/run-task-tests.sh');
    for (const [rewards, expected] of [
      ['{"runtime_sec": 1.23,\n "reward": 1.0, "style_reward": 0.5}', 'pass'],
      ['{"reward": 0, "compiled": 1}', 'fail'],
      ['{"reward": 0.99}', 'fail'],
      ['{"correctness": 1, "structure": 1e0}', 'pass'],
      ['{"correctness": 1, "structure": 0.5}', 'fail'],
      ['{"passed": 1, "total": 5}', 'none'],
      ['{}', 'none'],
    ]) {
      const cwd = tempFolder({ 'hidden/tests/test.sh': `echo '${rewards}' > @HARBOR_ROOT@/logs/verifier/reward.json` });
      const { exitCode, stdout } = await execa('sh', [script], { cwd, reject: false });
      const failure = stdout.endsWith('Reward: none') ? 'none' : 'fail';
      assert.deepEqual([rewards, exitCode === 0 ? 'pass' : failure], [rewards, expected]);
    }
  });

  for (const [has, solution] of [
    ['with', {}],
    ['without', { 'solution/solve.sh': null }],
  ]) {
    it(`is an error where the verifier never writes a reward, ${has} a solution`, async () => {
      const [result] = await attempts(
        { 'tests/test.sh': 'cmp /app/out.txt /tests/expected.txt\n', ...solution },
        'echo 2 > out.txt',
      );
      assert.equal(result.verdict, 'error');
      assert.match(result.error, /The Harbor verifier wrote no reward/);
    });

    it(`fails an answer that keeps the reward from being written, ${has} a solution`, async () => {
      const verifier = `test ! -f /app/setup.sh || . /app/setup.sh\n${reward('cmp /app/out.txt /tests/expected.txt')}`;
      const [result] = await attempts({ 'tests/test.sh': verifier, ...solution }, 'echo exit > setup.sh');
      assert.equal(result.verdict, 'fail');
    });

    it(`grades a verifier that runs pytest, ${has} a solution`, async () => {
      const files = {
        'tests/test.sh': reward('python3 -m pytest /tests/test_out.py >&2'),
        'tests/test_out.py': "def test_count():\n    assert open('/app/out.txt').read().strip() == '2'\n",
      };
      const results = await attempts({ ...files, ...solution }, 'printf 2 > out.txt', 'echo 3 > out.txt');
      assert.deepEqual(
        results.map(({ verdict }) => verdict),
        ['pass', 'fail'],
        results[0].explanation,
      );
    });
  }

  it("moves a test script's installs to the setup", () => {
    const installs = { python: [], system: [] };
    const script =
      'apt-get install -y curl\nsource $HOME/.local/bin/env\nuvx \\\n  -p 3.13 \\\n  -w pytest==8.4.1 \\\n  --with numpy \\\n  pytest /tests/a.py -rA';
    assert.equal(withoutInstalls(script, installs), ':\n:\npython3 -m pytest /tests/a.py -rA');
    assert.deepEqual(installs, { python: ['pytest==8.4.1', 'numpy'], system: ['curl'] });
  });
});
