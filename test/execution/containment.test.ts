// What holds from one command to the next, and for an agent. Like its neighbours, it also runs in a container.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { tempFolder } from '../helpers/folders';
import { useWorkspaceFactories } from './support';

describe('commands in one workspace', () => {
  const workspaces = useWorkspaceFactories();

  it("leave the user's files, and nothing else that a later one could notice", async () => {
    const workspace = await (await workspaces()).open();
    await workspace.output('mkdir a && touch a/b; cd a; export LEFT=1; umask 777', { environment: { GIVEN: '1' } });
    assert.equal(fs.statSync(path.join(workspace.root, 'a/b')).uid, process.getuid());
    assert.equal(await workspace.output('touch c && test -r c && echo "$LEFT$GIVEN$PWD"'), workspace.root);

    await workspace.sh('echo "exit 0" >/proc/1/fd/0; kill -INT 1; kill -KILL -1; kill -INT 0');
    assert.equal((await workspace.sh('exit 3')).exitCode, 3);
    assert.equal((await workspace.sh('kill -INT $$; exit 4')).exitCode, 130);

    await workspace.sh('sleep 80', { timeoutSeconds: 0.1 });
    const text = `it's ^ "$(two)"\n\\ lines ^`;
    assert.equal((await workspace.sh('ls c; printf %s "$TEXT"', { environment: { TEXT: text } })).stdout, `c\n${text}`);
  });

  it('get what setup made once, with the network, and cannot change it for the next workspace [podman]', async () => {
    const server = await serve();
    try {
      const environment = { XDG_CACHE_HOME: tempFolder() };
      const setup = [`node -e "http.get('http://${server.host}/', (r) => r.pipe(fs.createWriteStream('got')))"`];
      for (let round = 0; round < 2; round++) {
        const workspace = await (await workspaces({ environment })).open({ own: '' }, { setup });
        assert.equal(await workspace.output('cat got; echo changed >got'), 'served');
        assert.deepEqual([...(await workspace.snapshot()).keys()], ['own']);
      }
      assert.equal(server.visits(), 1);
    } finally {
      server.close();
    }
  });

  it('reach only the hosts that an agent was granted, and the next check none', async () => {
    const [named, other] = [await serve(), await serve()];
    try {
      const workspace = await (await workspaces()).open();
      const visit = ({ host }) =>
        `python3 -c "import urllib.request as r; print(r.urlopen('http://${host}/').read().decode())" 2>/dev/null`;
      const outcome = await workspace.sh(
        `${visit(named)}; ${visit(other)}; unset http_proxy HTTP_PROXY; ${visit(other)}`,
        {
          grants: { hosts: [named.host] },
        },
      );
      assert.deepEqual([outcome.stdout, outcome.refusedHosts], ['served\n', [other.host]]);
      await workspace.sh(visit(named));
      assert.deepEqual([named.visits(), other.visits()], [1, 0]);
    } finally {
      named.close();
      other.close();
    }
  });
});

async function serve() {
  let visits = 0;
  const server = http.createServer((_, response) => response.end('served', () => visits++));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { host: `127.0.0.1:${server.address().port}`, visits: () => visits, close };
}
