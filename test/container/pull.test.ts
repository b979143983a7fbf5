import assert from 'node:assert/strict';
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import http from 'node:http';
import { gzipSync } from 'node:zlib';
import { execaSync } from 'execa';
import { never, useWorkspaceFactories } from '../execution/support';
import { tempFolder } from '../helpers/folders';
import { definitionOf, fixtureOf } from '../helpers/sample-case';
import { engine } from './support';

const digestOf = (bytes: Uint8Array) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
const KIND = 'application/vnd.docker';
const MANIFEST = `${KIND}.distribution.manifest.v2+json`;

/** Serves one new image of one file, under any name. */
async function startRegistry() {
  const folder = tempFolder({ file: randomUUID() });
  const tar = execaSync('tar', ['-c', '--owner=0', '--group=0', 'file'], { cwd: folder, encoding: 'buffer' }).stdout;
  const blobs = new Map<string, Buffer>();
  const publish = (mediaType: string, bytes: Buffer) => {
    blobs.set(digestOf(bytes), bytes);
    return { mediaType, size: bytes.length, digest: digestOf(bytes) };
  };
  const json = (value: object) => Buffer.from(JSON.stringify(value));
  const config = { os: 'linux', architecture: 'amd64', rootfs: { type: 'layers', diff_ids: [digestOf(tar)] } };
  const manifest = json({
    schemaVersion: 2,
    mediaType: MANIFEST,
    config: publish(`${KIND}.container.image.v1+json`, json(config)),
    layers: [publish(`${KIND}.image.rootfs.diff.tar.gzip`, gzipSync(tar))],
  });
  const asked: string[] = [];
  const server = http.createServer(({ url }, response) => {
    asked.push(url);
    if (url.includes('/manifests/')) response.writeHead(200, { 'content-type': MANIFEST }).end(manifest);
    else response.end(blobs.get(url.split('/').at(-1)));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { name: `127.0.0.1:${server.address().port}/bench/tools:1`, digest: digestOf(manifest), asked };
}

describe('an image from a registry [podman]', () => {
  const workspaces = useWorkspaceFactories();

  it("is pulled once, with progress and no warning, and is known by the registry's digest", async () => {
    const { name, digest, asked } = await startRegistry();
    const provide = async () => {
      const shown: string[] = [];
      const factory = await workspaces({ trustsImages: true, progress: (line) => shown.push(line) });
      const image = await factory.imageOf(definitionOf({ image: { name } }), fixtureOf({}, null), never);
      return { image, first: shown[0], warnings: factory.warnings, requests: asked.splice(0).length > 0 };
    };
    const first = `Pulling the image ${name}. This is done once.`;
    assert.deepEqual(await provide(), { image: { name, digest }, first, warnings: [], requests: true });
    assert.deepEqual(await provide(), { image: { name, digest }, first: undefined, warnings: [], requests: false });
    await engine('rmi', name);
  });
});
