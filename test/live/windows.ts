// The built command line on Windows's Node, under Wine:  npm run test:windows
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { EXPORT_FORMATS } from '../../src/features/interop/export-formats';
import { casewright as onLinux } from '../helpers/cli';
import { putFiles, tempFolder } from '../helpers/folders';
import { until } from '../hosts/vscode/support/until';
import { onDriveZ, startWine, type Wine } from './wine';

const BENCH = 'C:\\My Benches\\bénch (1)';
const NODE_CASE = 'webhook-retry-001';

interface Problem {
  rule: string;
  severity: string;
  file: string;
}

describe('on Windows', function () {
  this.timeout(900_000);
  let wine: Wine;
  before(async () => {
    wine = await startWine();
    await succeed(['init', BENCH], 'C:\\');
  });
  after(() => wine?.stop());

  async function succeed(args: string[], cwd = BENCH, expected = 0) {
    const { exitCode, stdout, stderr } = await wine.casewright(args, { cwd });
    assert.equal(exitCode, expected, `${args.join(' ')}\n${stdout}\n${stderr}`);
    return stdout;
  }
  const json = async (args: string[], cwd = BENCH, expected = 0) =>
    JSON.parse(await succeed([...args, '--format', 'json'], cwd, expected));
  const read = (file: string, bench = BENCH) => fs.readFileSync(wine.onDisk(`${bench}\\${file}`), 'utf8');
  const namesIn = (folder: string, bench = BENCH) => fs.readdirSync(wine.onDisk(`${bench}\\${folder}`)).sort();
  const complaints = async (bench = BENCH, flags: string[] = []) =>
    (await json(['validate', ...flags], bench)).problems
      .filter(({ severity }: Problem) => severity !== 'hint')
      .map(({ rule, file }: Problem) => `${rule} ${file}`);
  const verdicts = async (id: string, bench = BENCH) =>
    (await json(['run', id, '--profile', 'oracle', '--profile', 'noop'], bench, 1)).results.map(
      ({ verdict, error }: { verdict: string; error: string | null }) => error ?? verdict,
    );
  function benchNamed(name: string, files: Record<string, string> = { 'casewright.yaml': '{}\n' }) {
    putFiles(wine.onDisk(`C:\\${name}`), files);
    return `C:\\${name}`;
  }
  function copyOfBench(name: string) {
    fs.cpSync(wine.onDisk(BENCH), wine.onDisk(`C:\\${name}`), { recursive: true });
    return `C:\\${name}`;
  }

  describe('init, validate and doctor', () => {
    it('make the same bench as on Linux', async () => {
      const linux = tempFolder();
      await onLinux(linux, ['init', '.']);
      assert.deepEqual(contentsOf(wine.onDisk(BENCH)), contentsOf(linux));
      assert.deepEqual(await complaints(), []);
    });

    it('find the bench from a folder in it, and under any spelling', async () => {
      assert.equal((await json(['validate'], `${BENCH}\\fixtures\\${NODE_CASE}\\src`)).cases, 3);
      for (const root of [BENCH.toLowerCase(), `${BENCH.toUpperCase()}\\`, BENCH.replaceAll('\\', '/')])
        assert.deepEqual(await complaints('C:\\', ['--bench-root', root]), []);
    });

    it('flag and mend a fixture that Linux would not find, and keep CRLF', async () => {
      const bench = copyOfBench('spelling');
      const right = read('cases\\examples.yaml').replaceAll('\n', '\r\n');
      const wrong = right.replace('fixtures/webhook', 'fixtures\\webhook').replace('fixtures/sess', 'Fixtures/Sess');
      putFiles(wine.onDisk(bench), { 'cases/examples.yaml': wrong });
      assert.deepEqual(await complaints(bench), Array(2).fill('unportable-path cases/examples.yaml'));
      assert.deepEqual(await complaints(bench, ['--fix']), []);
      assert.equal(read('cases\\examples.yaml', bench), right);
    });

    it('give the remedies for the shell and for the sandbox', async () => {
      const { exitCode, stdout } = await wine.casewright(['doctor'], { cwd: BENCH, hasShell: false });
      assert.equal(exitCode, 1);
      assert.match(stdout, /winget install --id Git\.Git[^]*✗ Sandbox[^]*wsl --install/);
      assert.doesNotMatch(stdout, /Docker/);
      const { stderr } = await wine.casewright(['run', '--agent-command', 'exit'], { cwd: BENCH });
      assert.match(stderr, /not run without a sandbox[^]*wsl --install[^]*--sandbox off/);
    });
  });

  describe('new', () => {
    it('makes a Python case that runs, though there is no python3.exe', async () => {
      await succeed(['new', 'fee-001', '--track', 'fees', '--language', 'python']);
      assert.match(read('cases\\fees.yaml'), /fixture: fixtures\/fee-001\n[^]*python3 -m unittest/);
      assert.deepEqual(await verdicts('fee-001'), ['pass', 'fail']);
    });

    it('names no file after a device, or like another but for its letter case', async () => {
      const bench = copyOfBench('names');
      await succeed(['new', 'device-001', '--track', 'aux'], bench);
      await succeed(['new', 'upper-001', '--track', 'Examples'], bench);
      const made = namesIn('cases', bench).filter((name) => !namesIn('cases').includes(name));
      assert.deepEqual(made, ['device-001.yaml', 'upper-001.yaml']);
      assert.deepEqual(await complaints(bench), []);
    });

    it('takes a folder of another drive, and one of the bench in place', async () => {
      const bench = copyOfBench('folders');
      const project = {
        'src/deep/a.js': 'exports.a = 1;\n',
        'test/a.test.js': "require('node:test')('a', () => {});\n",
      };
      putFiles(wine.onDisk(`${bench}\\fixtures\\own`), project);
      const from = (folder: string) => ['--track', 'mine', '--from-folder', folder];
      await succeed(['new', 'far-001', ...from(onDriveZ(tempFolder(project)))], bench);
      await succeed(['new', 'near-001', ...from('c:\\FOLDERS\\Fixtures\\OWN')], bench);
      assert.equal(read('fixtures\\far-001\\src\\deep\\a.js', bench), project['src/deep/a.js']);
      assert.match(read('cases\\mine.yaml', bench), /fixture: fixtures\/own\n/);
      assert.doesNotMatch(read('cases\\mine.yaml', bench), /\\/);
    });

    it('puts the key on another drive', async () => {
      const [bench, key] = [benchNamed('keyed'), tempFolder()];
      await succeed(['new', 'fee-001', '--track', 'fees', '--answer-key', onDriveZ(key)], bench);
      await succeed(['rename', 'fee-001', 'toll-001', '--answer-key', onDriveZ(key)], bench);
      assert.deepEqual(Object.keys(contentsOf(key)), [
        'fixtures/toll-001/hidden/__init__.py',
        'fixtures/toll-001/hidden/test_fee.py',
        'solutions/toll-001.txt',
      ]);
    });
  });

  describe('rename', () => {
    /** Another program has the case file open, until the returned function is called. */
    async function holdOpen(bench: string) {
      const script = `const fs = require('fs'); fs.openSync('cases/examples.yaml'); fs.mkdirSync('../held');
        setInterval(() => fs.existsSync('../held') || process.exit(), 20)`;
      const holder = wine.node(['-e', script], { cwd: bench });
      await until('the file to be open', () => fs.existsSync(wine.onDisk('C:\\held')));
      return () => (fs.rmdirSync(wine.onDisk('C:\\held')), holder);
    }

    it('waits for a program that has the case file open for a moment', async () => {
      const bench = copyOfBench('moment');
      const release = await holdOpen(bench);
      const renaming = succeed(['rename', NODE_CASE, 'hook-001', '--bench-root', 'c:\\MOMENT'], 'C:\\');
      // The case file is replaced last.
      await until('the solution to move', () => namesIn('solutions', bench).includes('hook-001.txt'));
      await Promise.all([release(), renaming]);
      assert.match(read('cases\\examples.yaml', bench), /id: hook-001\n[^]*fixture: fixtures\/hook-001\n/);
      assert.deepEqual(await complaints(bench), []);
    });

    it('changes nothing, and says why, where the file stays open', async () => {
      const bench = copyOfBench('open');
      const release = await holdOpen(bench);
      const { exitCode, stderr } = await wine.casewright(['rename', NODE_CASE, 'hook-001'], { cwd: bench });
      await release();
      assert.equal(exitCode, 2);
      assert.match(stderr, /examples\.yaml.*Another program may have it open/);
      assert.deepEqual(contentsOf(wine.onDisk(bench)), contentsOf(wine.onDisk(BENCH)));
    });
  });

  describe('runs', () => {
    const OUT = 'C:\\out put';
    before(async () => assert.deepEqual(await verdicts(NODE_CASE), ['pass', 'fail']));
    const exported = async (format: string) => {
      const flags = format === 'swe-bench' ? ['--show-hidden'] : [];
      await succeed(['export', 'latest', '--to', format, '--out', `${OUT}\\${format}`, ...flags]);
      return contentsOf(wine.onDisk(`${OUT}\\${format}`));
    };

    for (const format of [...EXPORT_FORMATS.keys()].filter((name) => name !== 'harbor')) {
      it(`go out as ${format}, also over an earlier export`, async () => {
        const files = await exported(format);
        assert.ok(Object.values(files).join().includes(NODE_CASE));
        assert.deepEqual(Object.keys(await exported(format)), Object.keys(files));
      });
    }

    for (const format of ['bundle', 'holon']) {
      it(`come back from ${format}, here and on Linux`, async () => {
        await exported(format);
        const [here, linux] = [benchNamed(`from-${format}`), tempFolder({ 'casewright.yaml': '{}\n' })];
        await succeed(['import', `${OUT}\\${format}`, '--from', format], here);
        await onLinux(linux, ['import', wine.onDisk(`${OUT}\\${format}`), '--from', format]);
        const shown = ['show', 'latest', '--format', 'json'];
        for (const text of [await succeed(shown, here), (await onLinux(linux, shown)).stdout]) {
          const { results } = JSON.parse(text);
          assert.deepEqual(results.map(({ verdict }: { verdict: string }) => verdict).sort(), ['fail', 'pass']);
        }
      });
    }

    it('name no folder of this machine in a bundle', async () =>
      assert.doesNotMatch(Object.values(await exported('bundle')).join(), /My(%20| )Benches|C:[\\/]+users/i));

    it("are made from SWE-bench's predictions", async () => {
      const [file] = Object.keys(await exported('swe-bench'));
      const { results } = await json(['run', '--predictions', `${OUT}\\swe-bench\\${file}`, '--sandbox', 'off']);
      assert.equal(results[0].verdict, 'pass');
    });
  });

  describe('cases', () => {
    it('go out to Harbor, to be graded on Linux, and come back whole', async () => {
      await succeed(['export', NODE_CASE, '--to', 'harbor', '--out', 'C:\\tasks']);
      const task = wine.onDisk(`C:\\tasks\\${NODE_CASE}`);
      assert.ok(JSON.parse(fs.readFileSync(path.join(task, 'tests/case.json'), 'utf8')).reference);
      assert.deepEqual([await rewardOf(task, false), await rewardOf(task, true)], ['0', '1']);

      const bench = benchNamed('from-harbor');
      await succeed(['import', 'c:/TASKS', '--from', 'harbor'], bench);
      const fixtureIn = (root: string) => contentsOf(wine.onDisk(`${root}\\fixtures\\${NODE_CASE}`));
      assert.deepEqual(fixtureIn(bench), fixtureIn(BENCH));
      assert.equal((await json(['import', 'C:\\tasks', '--from', 'harbor'], bench)).present.length, 1);
    });

    it("come from others' Harbor tasks, unless Windows cannot hold their files", async () => {
      const task = (name: string, file: string) => ({
        [`${name}/task.toml`]: '',
        [`${name}/instruction.md`]: 'Count the lines.\n',
        [`${name}/environment/Dockerfile`]: 'FROM ubuntu:24.04\nWORKDIR /app\nCOPY data/ data/\n',
        [`${name}/environment/data/${file}`]: 'a\n',
        [`${name}/tests/test.sh`]: 'echo 1 > /logs/verifier/reward.txt\n',
      });
      const tasks = onDriveZ(tempFolder({ ...task('plain', 'in.txt'), ...task('device', 'aux.txt') }));
      const bench = benchNamed('foreign');
      const { imported, refused } = await json(['import', tasks, '--from', 'harbor'], bench, 1);
      assert.deepEqual([imported.length, namesIn('fixtures', bench)], [1, ['plain-001']]);
      assert.equal(read('fixtures\\plain-001\\data\\in.txt', bench), 'a\n');
      assert.match(refused[0].reason, /Windows cannot hold "data\/aux\.txt"/);
    });

    // There is no Git under Wine, so this import gets no further.
    it('ask for Git to come from SWE-bench', async () => {
      const instance = {
        instance_id: 'post__fees-7',
        base_commit: 'a'.repeat(40),
        problem_statement: 'Heavy parcels cost 15.',
        patch: '',
        test_patch: '',
        FAIL_TO_PASS: ['tests/test_fee.py::test_heavy'],
      };
      const bench = benchNamed('swe', { 'casewright.yaml': '{}\n', 'in.jsonl': `${JSON.stringify(instance)}\r\n` });
      const args = ['import', 'in.jsonl', '--from', 'swe-bench', '--repo', bench];
      const { stdout, stderr } = await wine.casewright(args, { cwd: bench });
      assert.match(stdout + stderr, /Git is not installed/);
    });
  });
});

/** Each file's text by its path, without Casewright's own state. */
function contentsOf(root: string) {
  const files = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  return Object.fromEntries(
    files
      .filter((file) => !file.startsWith('.casewright/') && fs.statSync(path.join(root, file)).isFile())
      .map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')]),
  );
}

async function rewardOf(task: string, isSolved: boolean) {
  const env = { APP_DIR: tempFolder(), LOGS_DIR: tempFolder() };
  fs.cpSync(path.join(task, 'environment/app'), env.APP_DIR, { recursive: true });
  if (isSolved) await execa('sh', [path.join(task, 'solution/solve.sh')], { env });
  await execa('sh', [path.join(task, 'tests/test.sh')], { env });
  return fs.readFileSync(path.join(env.LOGS_DIR, 'reward.txt'), 'utf8').trim();
}
