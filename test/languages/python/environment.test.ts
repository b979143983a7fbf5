// A case's virtual environment, filled from a loopback index.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { execaSync } from 'execa';
import { DEFAULT_RUN_SETTINGS } from '../../../src/bench/settings/settings';
import { draftFromCommit } from '../../../src/features/authoring/commit/from-commit';
import { packageLines, toolLines } from '../../../src/languages/python/environment/image';
import { useRegistries, userWith } from '../../execution/private-registry';
import { never, useWorkspaceFactories } from '../../execution/support';
import { benchOf, BROKEN, feeTests, FIXED, repositoryOf } from '../../features/authoring/support';
import { tempFolder } from '../../helpers/folders';
import { fixtureOf, treeOf } from '../../helpers/sample-case';

function publish({ files }, name: string, code: string, headers = '', entryPoints = '') {
  const [wheel, info] = [`${name}-1.0-py3-none-any.whl`, `${name}-1.0.dist-info`];
  const contents = {
    [`${name}.py`]: code,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0\n${headers}`,
    [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    [`${info}/entry_points.txt`]: entryPoints,
  };
  const record = [...Object.keys(contents), `${info}/RECORD`].map((file) => `${file},,\n`).join('');
  const cwd = tempFolder({ ...contents, [`${info}/RECORD`]: record });
  execaSync('python3', ['-m', 'zipfile', '-c', wheel, `${name}.py`, info], { cwd });
  files[`/${name}/`] = `<!DOCTYPE html><a href="/${wheel}">${wheel}</a>`;
  files[`/${wheel}`] = fs.readFileSync(`${cwd}/${wheel}`);
}

describe("a case's Python environment", () => {
  const [registries, workspaces] = [useRegistries(), useWorkspaceFactories()];
  const project = {
    name: 'fees',
    version: '2.0',
    paths: ['src'],
    entry_points: { console_scripts: { fee: 'fees:main' } },
  };

  async function opener(environment = {}) {
    const factory = await workspaces({ environment });
    return async (pip, files = {}) => {
      const use = { language: 'python', commands: [], dependencies: { pip } };
      const contents = { fixture: fixtureOf(files, null), files: treeOf(files), setupCommands: [], use };
      const workspace = await factory.openContents(contents, never);
      return async (command: string) => {
        const { stdout, stderr } = await workspace.run({ command, timeoutSeconds: 90, signal: never });
        return (stdout + stderr).trim();
      };
    };
  }

  it("is shared, and leads to each workspace's own code and never to a release of it", async () => {
    const index = await registries({ isOpen: true });
    publish(index, 'fees', 'def main(): print("released")\n');
    publish(index, 'tool', 'from fees import main\n', 'Requires-Dist: fees\n', '[console_scripts]\ntool = tool:main\n');
    const open = await opener(userWith({}, { PIP_INDEX_URL: `${index.url}/` }));
    const first = await open({ packages: ['tool'], project }, { 'src/fees.py': 'def main(): print("own")\n' });
    const version = `python3 -c 'import importlib.metadata as m; print(m.version("fees"))'`;
    const bare = `env -i "$(python3 -c 'import sys; print(sys.executable)')" -I -c 'import fees; fees.main()'`;
    assert.equal(await first(`cd / && tool && fee && ${bare} && ${version}`), 'own\nown\nown\n2.0');

    const requests = index.logins.length;
    const second = await open({ packages: ['tool'], project: { ...project, version: '3.0' } }, { 'other.py': '' });
    assert.equal(await second(version), '3.0');
    assert.match(await second('tool'), /No module named 'fees'/);
    assert.equal(index.logins.length, requests);
  });

  it('names the Python that the machine lacks', async () => {
    await assert.rejects(
      (await opener())({ python: '3.99' }),
      /needs Python 3\.99, and this machine has 3\.\d+.* Put python3\.99 on/,
    );
  });

  it('is inferred from the build of a project whose version comes from git', async () => {
    const backend = `import subprocess, zipfile
def build_wheel(folder, *_, **__):
    version = subprocess.check_output(['git', 'describe'], text=True).strip()[1:]
    name, info = f'shop-{version}-py3-none-any.whl', f'shop-{version}.dist-info'
    with zipfile.ZipFile(f'{folder}/{name}', 'w') as wheel:
        wheel.write('code/shop/fee.py', 'shop/fee.py')
        wheel.writestr('shop/_version.py', f'VERSION = {version!r}')
        wheel.writestr(f'{info}/METADATA', f'Metadata-Version: 2.1\\nName: shop\\nVersion: {version}\\n')
        wheel.writestr(f'{info}/WHEEL', 'Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n')
        wheel.writestr(f'{info}/RECORD', '')
    return name
`;
    const start = {
      'pyproject.toml':
        '[project]\nname = "shop"\ndynamic = ["version"]\n[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
      'backend.py': backend,
      '.gitignore': '_version.py\n',
      'code/shop/__init__.py': 'from ._version import VERSION\n',
      'code/shop/fee.py': BROKEN,
    };
    const repository = repositoryOf(start, {
      'code/shop/fee.py': FIXED,
      'tests/test_fee.py': feeTests({ heavy: [30, 15] }),
    });
    execaSync('git', ['tag', 'v1.4', 'HEAD~'], { cwd: repository });
    const { draft, fail_to_pass } = await draftFromCommit(benchOf(), {
      ...{ id: 'fee-001', track: 'fees', commit: 'HEAD', repository, settings: DEFAULT_RUN_SETTINGS },
      ...{ environment: { ...process.env, XDG_CACHE_HOME: tempFolder() }, signal: never, onStep() {} },
    });
    const { name, version, paths } = draft.fields['x-casewright'].dependencies.pip.project;
    assert.deepEqual(
      [name, version, paths, fail_to_pass],
      ['shop', '1.4', ['code'], ['tests.test_fee.Fee.test_heavy']],
    );
    assert.equal(draft.files.get('.gitignore').content, '_version.py\n!/code/shop/_version.py\n');
  });

  it('is the same in an exported image', () => {
    const dependencies = { pip: { python: '3.9', packages: ['a==1'], project } };
    const [python] = toolLines(() => true, dependencies);
    const [install, uninstall, link] = packageLines({ use: { dependencies } });
    assert.match(python, /^COPY --from=python:3\.9-/);
    assert.match(install + uninstall, /"install".*"a==1".*"uninstall".*"fees"/);
    const venv = tempFolder();
    execaSync('python3', ['-m', 'venv', '--without-pip', venv]);
    const look = `python3 -c 'import sys, importlib.metadata as m; print(m.version("fees"), open(m.distribution("fees").locate_file("workspace.pth")).read())'`;
    const line = `${JSON.parse(link.slice('RUN '.length)).at(-1)} && test -x fee && ${look}`;
    assert.equal(
      execaSync('sh', ['-c', line], { env: { PATH: `${venv}/bin:${process.env.PATH}` } }).stdout.trim(),
      '2.0 /app/src',
    );
  });
});
