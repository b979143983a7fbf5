import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { execa } from 'execa';
import { seatbeltProfile } from '../../src/execution/sandbox/seatbelt';
import { mergeViews, viewOfOwn } from '../../src/execution/sandbox/view';
import { putFiles, tempFolder } from '../helpers/folders';
import { SANDBOX } from '../helpers/sandbox';
import { exposedFolder, putProgram, useWorkspaceFactories, withBwrapThat } from './support';

const SECRET = 'made-up-secret';

describe('what a command sees', () => {
  const workspaces = useWorkspaceFactories();
  const search = (folder: string) => `grep -Rl ${SECRET} '${folder}' 2>/dev/null; true`;

  it('writes only to its own folders, and keeps a private /tmp between commands', async () => {
    const outside = exposedFolder();
    const workspace = await (await workspaces()).open();
    const name = `/tmp/${path.basename(outside)}`;
    await workspace.output(`touch here ${workspace.sideFolder}/side ~/home ${name}`);
    await workspace.output(`test -f ${name} && ! test -e ${outside} && ! touch /x && ! touch /etc/x`);
    assert.ok(!fs.existsSync(name));
    assert.deepEqual([...(await workspace.snapshot()).keys()], ['here']);
  });

  // `mv` would fall back to copying.
  const renameAndLink = (from: string) =>
    `echo x > ${from}/a && ln ${from}/a ~/b && ln ~/b ${from}/c && ` +
    `node -e 'fs.renameSync(process.argv[1], "moved"); fs.renameSync(process.argv[2], "home")' ${from}/a ~/b`;

  for (const [where, from, workRoot] of [
    ['in /tmp', '/tmp', () => '/tmp'],
    ['in /tmp', '$TMPDIR', () => '/tmp'],
    ['elsewhere', '$TMPDIR', exposedFolder],
  ]) {
    it(`renames and links files between ${from}, its home and the workspace, under a work root ${where}`, async () => {
      const workspace = await (await workspaces({ workRoot: workRoot() })).open();
      assert.equal(await workspace.output(`${renameAndLink(from)} && pwd -P`), workspace.root);
      assert.deepEqual([...(await workspace.snapshot()).keys()], ['home', 'moved']);
    });
  }

  it('has its workspace where a granted folder lies around it', async () => {
    const top = tempFolder({ given: 'given' });
    const workspace = await (await workspaces({ workRoot: `${top}/work` })).open({ mine: ' mine' });
    const grants = { readable: [top] };
    assert.equal(await workspace.output(`cat ${top}/given mine && touch new`, { grants }), 'given mine');
  });

  for (const moved of ['$PWD', '${PWD%/*}', '${PWD%/*/*}']) {
    it(`gets an empty workspace after it replaced ${moved} with a link`, async () => {
      const other = exposedFolder();
      putFiles(other, { a: SECRET, 'work/a': SECRET, 'own/work/a': SECRET });
      const workspace = await (await workspaces({ workRoot: '/tmp' })).open({ mine: '' });
      await workspace.output(`mv ${moved} /tmp/moved && ln -s ${other} ${moved}`);
      assert.deepEqual([...(await workspace.snapshot()).keys()], []);
      assert.equal(await workspace.output('touch new && ls'), 'new');
    });
  }

  it('sees neither the bench, its key, its repository, nor what they link to', async () => {
    const top = exposedFolder();
    const files = ['repo/.git/objects/a', 'repo/bench/fixtures/a/hidden/t', 'key/solutions/a', 'linked/a', 'repo/open'];
    putFiles(top, Object.fromEntries(files.map((file) => [file, SECRET])));
    fs.symlinkSync(`${top}/linked`, `${top}/repo/bench/solutions`);
    fs.symlinkSync(`${top}/repo/bench`, `${top}/shortcut`);
    const workspace = await (
      await workspaces({ secretFolders: [`${top}/shortcut`, `${top}/key`], readablePaths: [top] })
    ).open();
    assert.equal(await workspace.output(search(top)), `${top}/repo/open`);
    const grants = { readable: [`${top}/repo/bench/fixtures`, `${top}/key`], writable: [top] };
    assert.equal(await workspace.output(search(top), { grants }), `${top}/repo/open`);
  });

  it('does not see the repository that a worktree belongs to', async () => {
    const top = exposedFolder();
    putFiles(top, {
      'main/.git/objects/a': SECRET,
      'main/.git/worktrees/w/commondir': '../..\n',
      'tree/.git': `gitdir: ${top}/main/.git/worktrees/w\n`,
      'tree/bench/cases/a': SECRET,
    });
    const workspace = await (await workspaces({ secretFolders: [`${top}/tree/bench`], readablePaths: [top] })).open();
    assert.equal(await workspace.output(search(top)), '');
  });

  it("sees no other workspace: its own run's, or a later run's under another work root", async () => {
    const [top, environment] = [exposedFolder(), { XDG_CACHE_HOME: tempFolder() }];
    putFiles(top, { 'bench/cases/a': SECRET });
    const first = await workspaces({ environment, workRoot: `${top}/bench/work`, secretFolders: [`${top}/bench`] });
    const workspace = await first.open({ mine: SECRET });
    await first.open({ sibling: SECRET });
    await (await workspaces({ environment, workRoot: `${top}/elsewhere` })).open({ stranger: SECRET });
    assert.equal(await workspace.output(search(top)), `${workspace.root}/mine`);
  });

  it("sees the user's toolchains, and neither their projects, settings nor credentials [native]", async () => {
    const [home, moved] = [exposedFolder(), exposedFolder()];
    const secrets = ['.ssh/id', '.aws/credentials', '.netrc', '.npmrc', '.cargo/credentials.toml', '.codex/auth.json'];
    const more = [
      '.local/share/an-agent/auth',
      '.config/casewright/casewright.yaml',
      '.a-new-tool/token',
      'projects/a',
    ];
    putFiles(home, Object.fromEntries([...secrets, ...more].map((file) => [file, SECRET])));
    putFiles(moved, { 'casewright/casewright.yaml': SECRET });
    putFiles(home, { '.nvm/v1/lib/data': 'nvm', '.local/lib/x': '', '.tool-versions': 'nodejs 20.1.0\n' });
    fs.symlinkSync(`${home}/.ssh`, `${home}/keys`);
    putProgram(`${home}/.nvm/v1/bin/from-nvm`, 'cat "${0%/*}/../lib/data"');
    putProgram(`${home}/.cargo/bin/from-cargo`, 'echo " cargo $ASDF_NODEJS_VERSION"');
    putProgram(`${home}/.local/share/tool/1/tool`, 'echo linked');
    putProgram(`${home}/built/python`, 'echo own build');
    fs.mkdirSync(`${home}/.pyenv/versions`, { recursive: true });
    fs.symlinkSync(`${home}/built`, `${home}/.pyenv/versions/own`);
    fs.mkdirSync(`${home}/.local/bin`);
    fs.symlinkSync('../share/tool/1/tool', `${home}/.local/bin/tool`);
    const PATH = [`${home}/.nvm/v1/bin`, `${home}/.cargo/bin`, `${home}/.local/bin`, home, process.env.PATH].join(':');
    const workspace = await (
      await workspaces({ environment: { HOME: home, PYENV_ROOT: '', XDG_CONFIG_HOME: moved, PATH } })
    ).open();
    assert.equal(await workspace.output(`${search(home)}; ${search(moved)}`), '');
    assert.equal(await workspace.output('$PYENV_ROOT/versions/own/python'), 'own build');
    assert.equal(await workspace.output('from-nvm && from-cargo && tool'), 'nvm cargo 20.1.0\nlinked');
    assert.equal(await workspace.output(`cat ${home}/.netrc`, { grants: { readable: [`${home}/.netrc`] } }), SECRET);
  });

  it('sees the programs of a project on the PATH, and not the rest of it [native]', async () => {
    const home = exposedFolder();
    const sources = ['fees/lib/fee.js', 'fees/.env', 'scripts/notes', 'go/pkg/mod/fee.go', 'go/src/fee.go', 'lib.txt'];
    putFiles(home, Object.fromEntries([...sources, 'fees/.git/a', 'scripts/.git/a'].map((file) => [file, SECRET])));
    for (const file of ['fees/bin/linked', 'scripts/script', 'go/bin/built', 'loose'])
      putProgram(`${home}/${file}`, `echo ${path.basename(file)}`);
    fs.mkdirSync(`${home}/bin`);
    fs.symlinkSync(`${home}/fees/bin/linked`, `${home}/bin/linked`);
    const PATH = [`${home}/bin`, `${home}/scripts`, `${home}/go/bin`, home, process.env.PATH].join(':');
    const workspace = await (await workspaces({ environment: { HOME: home, PATH } })).open();
    assert.equal(
      await workspace.output(`linked; script; built; loose; ${search(home)}`),
      'linked\nscript\nbuilt\nloose',
    );
  });

  it('sees the data of an unpacked toolchain, and no more of a package that is linked from a repository [native]', async () => {
    const home = exposedFolder();
    const sources = ['.git/a', 'all/.git/a', 'all/cli/package.json', 'all/cli/lib/fee.js', '.local/share/local/key'];
    putFiles(home, Object.fromEntries(sources.map((file) => [file, SECRET])));
    putFiles(home, {
      'cmake/share/a': '1',
      '.local/share/local-3.1/a': '2',
      '.yarn/lib/a': '3',
      '.yarn/package.json': '',
    });
    putProgram(`${home}/cmake/bin/unpacked`, 'cat "${0%/*}/../share/a"');
    putProgram(`${home}/.local/bin/local`, 'cat "${0%/*}/../share/local-3.1/a"');
    putProgram(`${home}/.yarn/bin/packaged`, 'cat "${0%/*}/../lib/a"');
    putProgram(`${home}/all/cli/bin/linked`, 'echo 4');
    fs.symlinkSync(`${home}/all/cli/bin/linked`, `${home}/.local/bin/linked`);
    const PATH = [`${home}/cmake/bin`, `${home}/.local/bin`, `${home}/.yarn/bin`, process.env.PATH].join(':');
    const workspace = await (await workspaces({ environment: { HOME: home, PATH } })).open();
    assert.equal(await workspace.output(`unpacked; env local; packaged; linked; ${search(home)}`), '1234');
  });

  it("reads the readable paths, but for Casewright's own settings, and knows what it hides", async () => {
    const [home, other] = [exposedFolder(), exposedFolder()];
    putFiles(home, { data: SECRET, '.config/casewright/casewright.yaml': SECRET, 'bench/a': SECRET });
    putFiles(other, { data: SECRET });
    const environment = { HOME: home, XDG_CONFIG_HOME: '' };
    const opened = await workspaces({ environment, readablePaths: [home], secretFolders: [`${home}/bench`] });
    const workspace = await opened.open();
    assert.equal(await workspace.output(`${search(home)}; ! touch ${home}/data`), `${home}/data`);
    const asked = [
      `${other}/data`,
      `${other}/absent`,
      `${home}/data`,
      `${home}/bench/a`,
      '/etc/passwd',
      '/',
      '/dev/null',
    ];
    assert.deepEqual(asked.filter(opened.hides), [`${other}/data`]);
  });

  it('runs a virtual environment that lies in /tmp, inside the bench [native]', async () => {
    const bench = tempFolder({ 'solutions/a.txt': SECRET });
    await execa('python3', ['-m', 'venv', '--without-pip', `${bench}/.venv`]);
    const environment = { PATH: `${bench}/.venv/bin:${process.env.PATH}` };
    const workspace = await (await workspaces({ environment, secretFolders: [bench] })).open();
    assert.equal(
      await workspace.output(`python -c 'import sys; print(sys.prefix)'; ls -A ${bench}`),
      `${bench}/.venv\n.venv`,
    );
  });

  it('has a loopback of its own, and reaches the host only when granted the network [podman]', async () => {
    const socket = path.join(exposedFolder(), 'service.sock');
    const [tcp, unix] = [net.createServer((client) => client.end()), net.createServer((client) => client.end())];
    await Promise.all([once(tcp.listen(0, '127.0.0.1'), 'listening'), once(unix.listen(socket), 'listening')]);
    try {
      const workspace = await (await workspaces()).open();
      const connect = (to: string) => `node -e "net.connect(${to}).on('error', () => process.exit(7))"`;
      const toHost = connect(`${tcp.address().port}, '127.0.0.1'`);
      assert.equal((await workspace.sh(toHost)).exitCode, 7);
      assert.equal((await workspace.sh(connect(`'${socket}'`))).exitCode, 7);
      await workspace.output(toHost, { grants: { network: true } });
      await workspace.output(`node -e "net.createServer(() => process.exit()).listen(8000, () => net.connect(8000))"`);
      await once(unix.close(), 'close');
      await workspace.output('true');
    } finally {
      tcp.close();
      unix.close();
    }
  });

  it('gets its variables only once it is inside [native]', async () => {
    const seen = path.join(tempFolder(), 'seen');
    const workspace = await (await workspaces({ environment: await withBwrapThat(`echo "$GIVEN" >${seen}`) })).open();
    const GIVEN = `it's "$(this)"\n\\ \`one\``;
    assert.equal(await workspace.output('printenv GIVEN', { environment: { GIVEN } }), GIVEN);
    assert.equal(fs.readFileSync(seen, 'utf8'), '\n');
  });

  for (const sandbox of [SANDBOX, 'off']) {
    it(`gets an allowlist of the environment (sandbox ${sandbox})`, async () => {
      const environment = { A_TOKEN: SECRET, HTTPS_PROXY: SECRET, NPM_TOKEN: SECRET, PYTHONOPTIMIZE: SECRET };
      const workspace = await (await workspaces({ sandbox, environment })).open();
      assert.equal(
        await workspace.output(`env | grep ${SECRET}; echo $GIVEN`, { environment: { GIVEN: 'yes' } }),
        'yes',
      );
      assert.equal(
        await workspace.output(`env | grep ${SECRET}`, { grants: { network: true } }),
        `HTTPS_PROXY=${SECRET}`,
      );
    });
  }
});

describe('a sandbox that does not work [native]', () => {
  const workspaces = useWorkspaceFactories();

  it('is laid out again where something vanished under it, and the command runs once', async () => {
    const seen = path.join(tempFolder(), 'seen');
    const failsOnce = `case "$*" in *counted*) mkdir ${seen} 2>/dev/null && set -- --bind /no/such/folder /mnt "$@";; esac`;
    const workspace = await (await workspaces({ environment: await withBwrapThat(failsOnce) })).open();
    assert.equal(await workspace.output('echo once >> counted; cat counted'), 'once');
    assert.ok(fs.existsSync(seen));
  });

  it('is an error of the environment, which a command cannot imitate', async () => {
    const environment = await withBwrapThat('case "$*" in *break*) set -- --bind /no/such/folder /mnt "$@";; esac');
    const workspace = await (await workspaces({ environment })).open();
    await assert.rejects(workspace.sh(': break'), /The sandbox failed: bwrap: .*no\/such\/folder/);
    assert.equal((await workspace.sh('echo "bwrap: failed" >&2; chmod 0 . /tmp; exit 1')).exitCode, 1);
    assert.equal((await workspace.sh('kill -KILL $$')).exitCode, 137);
  });
});

describe('the profile for macOS', () => {
  it('puts inner rules after outer ones, and quotes paths', () => {
    const view = mergeViews([
      viewOfOwn('write', ['/b "x"/work']),
      viewOfOwn('hidden', ['/b "x"']),
      viewOfOwn('read', ['/']),
    ]);
    const [hidden, work] = seatbeltProfile(view, false).split('\n').slice(-2);
    assert.equal(hidden, '(deny file-read-data file-write* (subpath "/b \\"x\\""))');
    assert.match(work, /^\(allow file-read-data file-write\* .*\/work"\)\)$/);
    assert.doesNotMatch(seatbeltProfile(view, false), /\*:\*/);
  });
});
