import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { gitShells } from '../../src/execution/processes/find-program';
import { missingPrograms } from '../../src/execution/workspaces/missing-programs';
import { runProcess } from '../../src/execution/processes/process';
import { putFiles, tempFolder } from '../helpers/folders';
import { definitionOf } from '../helpers/sample-case';
import { SANDBOX } from '../helpers/sandbox';
import { isRunning, newMarker, startOneCommand, until, useWorkspaceFactories } from './support';

for (const sandbox of [SANDBOX, 'off']) {
  describe(`a command (sandbox ${sandbox})`, () => {
    const workspaces = useWorkspaceFactories();
    const open = async () => (await workspaces({ sandbox })).open();
    const daemon = (marker: string) => `setsid sh -c 'touch up; exec sleep ${marker}' & until test -f up; do :; done`;

    it('has standard streams that can be opened by name, and need not be UTF-8', async () => {
      const line = String.raw`cat /dev/stdin; printf '\377\303'; sleep 0.1; printf '\251'; echo bad >/dev/stderr; exit 3`;
      const { stdout, stderr, exitCode } = await (await open()).sh(line, { input: 'in' });
      assert.deepEqual({ stdout, stderr, exitCode }, { stdout: 'in\ufffdé', stderr: 'bad\n', exitCode: 3 });
    });

    it('keeps all output in order, also of many commands at once', async () => {
      const workspace = await open();
      const line = (name) => `echo ${name}; echo b >/dev/stdout; echo c; echo ${name} >&2; echo e >/dev/stderr`;
      const names = Array.from({ length: 40 }, (_, index) => `a${index}`);
      const outcomes = await Promise.all(names.map((name) => workspace.sh(line(name))));
      assert.deepEqual(
        outcomes.map(({ stdout, stderr }) => [stdout, stderr]),
        names.map((name) => [`${name}\nb\nc\n`, `${name}\ne\n`]),
      );
    });

    it('runs beside a variable that no shell can name', async () => {
      const environment = { 'a;b': 'c', PLAIN: 'd' };
      assert.equal(await (await open()).output('echo $PLAIN', { environment }), 'd');
    });

    it('inherits no descriptor but the standard three', async () => {
      const line = 'for fd in 3 4 5 6 7 8 9; do if (: >&$fd) 2>/dev/null; then echo $fd; fi; done';
      assert.equal(await (await open()).output(line), '');
    });

    it('is not held up by a child that keeps its output open', async () => {
      const marker = newMarker();
      const { stdout, timedOut } = await (await open()).sh(`${daemon(marker)}; echo done`);
      assert.deepEqual([stdout, timedOut, isRunning(marker)], ['done\n', false, false]);
    });

    it('ends with its whole tree at the timeout', async () => {
      const marker = newMarker();
      const { exitCode, timedOut } = await (await open()).sh(`${daemon(marker)}; wait`, { timeoutSeconds: 0.5 });
      assert.deepEqual([exitCode, timedOut, isRunning(marker)], [null, true, false]);
    });

    it('ends with its whole tree when cancelled, or when its workspace is disposed', async () => {
      for (const how of ['cancel', 'dispose']) {
        const [marker, cancel, workspace] = [newMarker(), new AbortController(), await open()];
        const ended = assert.rejects(workspace.sh(`${daemon(marker)}; wait`, { signal: cancel.signal }), {
          name: 'AbortError',
        });
        await until('it started', () => isRunning(marker));
        await (how === 'cancel' ? cancel.abort() : workspace.dispose());
        await ended;
        assert.ok(!isRunning(marker));
      }
    });

    it('ends when we are killed, and the next run removes what was left', async () => {
      const [marker, workRoot] = [newMarker(), tempFolder()];
      const { child } = await startOneCommand({ sandbox, workRoot, command: `sleep ${marker} & wait` });
      await until('it started', () => isRunning(marker));
      const area = path.join(workRoot, fs.readdirSync(workRoot)[0]);
      await (await workspaces({ sandbox, workRoot })).close();
      assert.equal(fs.readdirSync(area).length, 1);
      child.kill('SIGKILL');
      await child;
      await until('it ended', () => !isRunning(marker));
      await (await workspaces({ sandbox, workRoot })).close();
      assert.deepEqual(fs.readdirSync(area), []);
    });
  });
}

describe('a workspace factory', () => {
  const workspaces = useWorkspaceFactories();

  it('keeps the end of 300 MB of output in a 128 MB heap', async () => {
    const command = 'head -c 300000000 /dev/zero | tr "\\0" x; echo end';
    const { child } = await startOneCommand({ command }, { env: { NODE_OPTIONS: '--max-old-space-size=128' } });
    assert.equal(JSON.parse((await child).stdout).stdout, `${'x'.repeat(7996)}end\n`);
  });

  it('works for a user who is not root, and removes what a command locked', async () => {
    const home = tempFolder();
    putFiles(home, { '.ssh/id': 'made-up' });
    const user = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    if (user.uid) fs.chownSync(home, user.uid, user.gid);
    const command = `test ! -e ${home}/.ssh/id && mkdir -p a/b && touch a/b/c && chmod 0 a/b a && cat made`;
    const request = { command, setup: ['echo set up > made'], workRoot: `${home}/work` };
    const env = { HOME: home, XDG_CACHE_HOME: `${home}/.cache`, PATH: '/usr/bin:/bin:/usr/local/bin' };
    const { stdout, stderr } = await (await startOneCommand(request, { ...user, env })).child;
    assert.equal(stderr, '');
    assert.equal(JSON.parse(stdout).stdout, 'set up\n');
    assert.equal(fs.readdirSync(`${home}/work`, { recursive: true }).length, 1);
  });

  it('removes a used workspace, and nothing that its links lead to', async () => {
    const outside = tempFolder({ 'kept.txt': '' });
    const workspace = await (await workspaces()).open();
    fs.symlinkSync(outside, path.join(workspace.root, 'link'));
    await workspace.dispose();
    assert.ok(!fs.existsSync(workspace.root));
    assert.deepEqual(fs.readdirSync(outside), ['kept.txt']);
  });

  it('keeps workspaces when asked, also through later runs', async () => {
    const workRoot = tempFolder();
    const { stdout, stderr } = await (await startOneCommand({ command: 'pwd', workRoot, keepWorkspaces: true })).child;
    await (await workspaces({ workRoot })).close();
    assert.ok(fs.existsSync(JSON.parse(stdout).stdout.trim()));
    assert.match(stderr, /workspaces are kept in/);
  });

  it('names a work root that cannot be used', async () => {
    await assert.rejects(
      workspaces({ workRoot: `${tempFolder({ file: '' })}/file` }),
      /Cannot make workspaces.*--work-root/,
    );
  });
});

describe('programs of the host', () => {
  it('names one that cannot be started', async () => {
    const request = { program: 'no-such-tool', args: [], environment: {} };
    await assert.rejects(runProcess(request), /Cannot start no-such-tool.*installed/);
  });

  it('passes on any argument and value as it is, through the watchdog too', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'\'"`$\\\n;&#*~ \x81\x88aé漢😀') });
    const arrives = fc.asyncProperty(text, text, async (word, VALUE) => {
      const args = ['-c', 'printf "%s|%s" "$1" "$VALUE"', 'sh', word];
      const { stdout } = await runProcess({ program: '/bin/sh', args, environment: { VALUE }, watchdog: true });
      assert.equal(stdout, `${word}|${VALUE}`);
    });
    await fc.assert(arrives);
  });

  it('names those that a case lacks, and none that the case makes itself', async () => {
    const commands = [
      "sh -c 'cd a && no-such-a x | cat'",
      './run.sh; $TOOL; f() { :; }; f',
      '. env/bin/activate && inside',
    ];
    const definition = definitionOf({ commands }, { hidden_commands: ['X=1 timeout 5 no-such-b', 'PATH=bin own'] });
    assert.deepEqual(await missingPrograms(definition, process.env), ['no-such-a', 'no-such-b']);
    const withSetup = definitionOf({ commands: ['installed'], setup_commands: ['no-such-c add installed'] });
    assert.deepEqual(await missingPrograms(withSetup, process.env), ['no-such-c']);
  });

  it("looks for Git's shell on Windows", () => {
    for (const git of ['D:\\Git\\cmd\\git.exe', 'D:\\Git\\mingw64\\bin\\git.exe']) {
      assert.ok(gitShells(git, {}).includes('D:\\Git\\bin\\sh.exe'));
    }
    assert.deepEqual(gitShells(null, { PROGRAMFILES: 'C:\\Program Files' }), ['C:\\Program Files\\Git\\bin\\sh.exe']);
  });
});
