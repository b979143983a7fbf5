import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { proxyArguments } from '../../src/execution/containers/images';
import { isRunning, newMarker, putProgram, until, useWorkspaceFactories } from '../execution/support';
import { casewright } from '../helpers/cli';
import { tempFolder } from '../helpers/folders';
import { freePort } from '../helpers/ports';
import { FITTED, sampleBench } from '../helpers/sample-case';
import { BASE, engine, resultsOf } from './support';

const ORACLE = ['--profile', 'oracle'];
const ORACLE_TRUSTED = [...ORACLE, '--trust-bench'];
const quick = (image: object, command = 'true') => ({
  verifier: { commands: [command], hidden_commands: [] },
  'x-casewright': { image },
});

/** A PATH on which this program only complains. */
function withBroken(program: string, complaint: string) {
  const folder = tempFolder();
  putProgram(path.join(folder, program), `echo '${complaint}' >&2; exit 1`);
  return { PATH: `${folder}:${process.env.PATH}` };
}

describe('a run in containers', () => {
  it("takes the language's image where bubblewrap is refused, hides the key from an agent, and reads each test", async () => {
    const root = sampleBench();
    const agent = `test ! -e ${root} && test ! -e hidden && printf '%s' '${FITTED}' >src/clamp.mjs`;
    const { results, said } = await resultsOf(root, ['--agent-command', agent], withBroken('bwrap', 'No namespaces'));
    const [{ sandbox, image, failure_tags, commands }] = results;
    assert.deepEqual([sandbox, image.name, failure_tags], ['container', 'default', ['hidden_verifier_failed']], said);
    assert.match(image.digest, /^sha256:[\da-f]{64}$/);
    assert.deepEqual(
      commands[0].tests.map(({ outcome }) => outcome),
      ['passed'],
    );
  });

  it("builds a case's Dockerfile once it is trusted, once, and without the key", async () => {
    const dockerfile = `FROM ${BASE}\nCOPY . /context\nENV FROM_IMAGE=${randomUUID()}\n`;
    const check = 'test ! -e /context/hidden && test -e /context/src && test $FROM_IMAGE';
    const root = sampleBench({
      cases: [quick({ dockerfile: 'Dockerfile' }, check), { verifier: { commands: ['true'], hidden_commands: [] } }],
      files: { 'fixtures/clamp/Dockerfile': dockerfile },
    });
    const refused = await resultsOf(root, ORACLE);
    assert.deepEqual(refused.verdicts, ['error', 'pass']);
    assert.match(refused.results[0].error, /casewright trust/);
    assert.ok(refused.results[0].fingerprint, 'The editor would call a result without one stale.');
    assert.doesNotMatch(refused.stderr, /Building/);
    assert.match((await casewright(root, ['trust'])).stdout, /build its Dockerfiles/);

    const [first, second] = [await resultsOf(root, ORACLE_TRUSTED), await resultsOf(root, ORACLE_TRUSTED)];
    assert.deepEqual(first.verdicts, ['pass', 'pass'], first.said);
    assert.deepEqual(
      first.results.map(({ sandbox }) => sandbox),
      ['container', 'bubblewrap'],
    );
    assert.match(first.stderr, /Building the image of Dockerfile/);
    assert.doesNotMatch(second.stderr, /Building/);
    const { image } = first.results[0];
    assert.deepEqual(second.results[0].image, image);
    await engine('rmi', '--force', image.digest);
  });

  it('is an error with a remedy where the image cannot be had', async () => {
    const root = sampleBench({
      cases: [
        quick({ name: `localhost:${await freePort()}/absent:1` }),
        quick({ name: 'docker-archive:/etc/passwd' }),
        quick({ name: '--privileged' }),
        quick({ dockerfile: 'hidden/low.test.mjs' }),
        quick({ dockerfile: 'casewright-image/Dockerfile' }),
        quick({ name: BASE, workdir: '/' }),
      ],
      files: { 'fixtures/clamp/casewright-image/Dockerfile': `FROM ${BASE}\nCOPY absent /\n` },
    });
    const { results, verdicts } = await resultsOf(root, ORACLE_TRUSTED);
    assert.deepEqual(new Set(verdicts), new Set(['error']));
    [
      /Cannot pull the image localhost.*(refused|unreachable).*Check x-casewright.image/,
      /no name of an image/,
      /no name of an image/,
      /no file hidden\/low.test.mjs outside hidden/,
      /Cannot build.*absent.*Check the Dockerfile/,
      /absolute folder such as/,
    ].forEach((expected, index) => assert.match(results[index].error, expected));
  });

  it("runs on the machine's tools, and says so, until an optional image is trusted", async () => {
    const root = sampleBench({ cases: [quick({ name: BASE, optional: true })] });
    const [before, after] = [await resultsOf(root, ORACLE), await resultsOf(root, ORACLE_TRUSTED)];
    assert.deepEqual([before.verdicts, before.results[0].sandbox], [['pass'], 'bubblewrap'], before.said);
    assert.match(before.stderr, /in place of their image.*casewright trust/);
    assert.deepEqual([after.verdicts, after.results[0].sandbox], [['pass'], 'container'], after.said);
  });

  it("needs an engine that answers, unless the case says that the machine's tools will do", async () => {
    const root = sampleBench({ cases: [quick({ name: BASE }), quick({ name: BASE, optional: true })] });
    const stopped = { ...withBroken('docker', 'Cannot connect to the Docker daemon'), CASEWRIGHT_ENGINE: 'docker' };
    for (const [env, expected] of [
      [{ PATH: tempFolder(), CASEWRIGHT_ENGINE: '' }, /Neither Docker nor Podman is installed\. Install/],
      [stopped, /Cannot connect to the Docker daemon\. Start Docker/],
    ]) {
      const { exitCode, stderr } = await casewright(root, ['run', ...ORACLE, '--sandbox', 'container'], env);
      assert.equal(exitCode, 2);
      assert.match(stderr, expected);
    }
    const { results, verdicts, stderr } = await resultsOf(root, ORACLE, stopped);
    assert.deepEqual(verdicts, ['error', 'pass']);
    assert.match(results[0].error, /needs its image.*Start Docker/);
    assert.match(stderr, /this machine's tools in place of their image/);
  });
});

describe("a workspace's container", () => {
  const workspaces = useWorkspaceFactories();

  it('serves all its commands, is an error if it is taken away, and is gone afterwards', async () => {
    const workspace = await (await workspaces()).open();
    const id = await workspace.output('cat /etc/hostname');
    assert.equal(await workspace.output('! (: >/proc/1/fd/0) && ! (: </proc/1/mem) && cat /etc/hostname'), id);

    const marker = newMarker();
    const ended = assert.rejects(workspace.sh(`sleep ${marker}`), /container ended while a command ran/);
    await until('it started', () => isRunning(marker));
    await engine('kill', id);
    await ended;

    const next = await workspace.output('cat /etc/hostname');
    await workspace.dispose();
    assert.doesNotMatch((await engine('ps', '--all', '--quiet')).stdout, new RegExp(`${id}|${next}`));
  });

  it('shows a readable path behind a link, with a comma in its name, and still not the bench in it', async () => {
    const top = tempFolder({ 'a,b/data': 'data', 'a,b/bench/key': 'key' });
    fs.symlinkSync('a,b', `${top}/link`);
    const options = { readablePaths: [`${top}/link`], secretFolders: [`${top}/a,b/bench`] };
    const workspace = await (await workspaces(options)).open();
    assert.equal(await workspace.output(`find ${top}/link/ -type f -exec cat {} +`), 'data');
  });

  it('lends an agent its own Node where the image has none', async () => {
    const use = { language: null, commands: [], image: { name: BASE } };
    const workspace = await (await workspaces({ trustsImages: true })).open({}, { use });
    const command = `! command -v node && python3 -c "import urllib.request as r; r.urlopen('http://127.0.0.1:9/')"`;
    assert.deepEqual((await workspace.sh(command, { grants: { hosts: [] } })).refusedHosts, ['127.0.0.1:9']);
  });

  it("submits what is written to an image's empty folders, and not the image's own files", async () => {
    const use = { language: null, commands: [], image: { dockerfile: 'Dockerfile', workdir: '/app' } };
    const files = { Dockerfile: `FROM ${BASE}\nRUN mkdir -p /app/out/deep /app/lib/logs && touch /app/lib/built\n` };
    const workspace = await (await workspaces({ trustsImages: true })).open(files, { use });
    await workspace.output('test -f lib/built && touch out/a out/deep/b lib/logs/c');
    assert.deepEqual([...(await workspace.snapshot()).keys()], ['Dockerfile', 'lib/logs/c', 'out/a', 'out/deep/b']);
  });

  it("unpacks another user's archive, and has a user's name", async () => {
    const workspace = await (await workspaces()).open({ a: '' });
    const command = 'tar -cf a.tar --owner=1234 --group=1234 a && rm a && tar -xf a.tar && echo $USER $LOGNAME';
    assert.equal(await workspace.output(command), 'root root');
  });

  it("keeps the proxy's password from a bench's Dockerfile", async () => {
    const environment = { https_proxy: 'http://me:made-up@127.0.0.1:9' };
    const use = { language: null, commands: [], image: { dockerfile: 'Dockerfile' } };
    const files = { Dockerfile: `FROM ${BASE}\nRUN echo "$https_proxy" >/proxy\n` };
    const workspace = await (await workspaces({ trustsImages: true, environment })).open(files, { use });
    assert.equal(await workspace.output('cat /proxy'), 'http://127.0.0.1:9');
  });

  it("builds with the Dockerfile's SHELL, and with the hosts that need no proxy", async () => {
    const environment = { no_proxy: 'near.test' };
    const use = { language: null, commands: [], image: { dockerfile: 'Dockerfile' } };
    const files = { Dockerfile: `FROM ${BASE}\nSHELL ["/bin/bash", "-c"]\nRUN echo {a,b} "$no_proxy" >/said\n` };
    const workspace = await (await workspaces({ trustsImages: true, environment })).open(files, { use });
    assert.equal(await workspace.output('cat /said'), 'a b near.test');
  });

  it('says what to do where Podman has no registry for a short name [podman]', async () => {
    const environment = { CONTAINERS_REGISTRIES_CONF: path.join(tempFolder({ 'none.conf': '' }), 'none.conf') };
    const use = { language: null, commands: [], image: { dockerfile: 'Dockerfile' } };
    const factory = await workspaces({ trustsImages: true, environment });
    const opening = factory.open({ Dockerfile: 'FROM casewright-absent:1\n' }, { use });
    await assert.rejects(opening, /Put unqualified-search-registries/);
  });

  it("hands Docker the environment's proxies, with a password only by name", () => {
    const environment = { HTTPS_PROXY: 'http://me:made-up@127.0.0.1:9', no_proxy: 'near.test' };
    const given = (getsPasswords: boolean) =>
      proxyArguments({ kind: 'docker', environment }, getsPasswords).filter((word) => !/^--|=$/.test(word));
    assert.deepEqual(given(true), ['HTTPS_PROXY', 'no_proxy']);
    assert.deepEqual(given(false), ['https_proxy=http://127.0.0.1:9', 'HTTPS_PROXY=http://127.0.0.1:9', 'no_proxy']);
  });
});
