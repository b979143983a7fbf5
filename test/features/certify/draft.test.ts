import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { loadBench } from '../../../src/bench/catalog/load-bench';
import { readCaseContents } from '../../../src/bench/cases/case-contents';
import { acceptDraft } from '../../../src/features/certify/draft/accept-draft';
import { draftTest } from '../../../src/features/certify/draft/draft-test';
import { findWeakening } from '../../../src/features/certify/draft/weakening';
import { findCandidates } from '../../../src/features/certify/mutants/make-mutants';
import { findProfile } from '../../../src/bench/settings/find-profile';
import { loadConfig } from '../../../src/bench/settings/load-config';
import { openBenchWorkspaces } from '../../../src/runs/engine/bench-workspaces';
import { openModel } from '../../../src/solving/profiles/open-model';
import { readSolutionText } from '../../../src/solving/submission/read-submission';
import { startEndpoint } from '../../helpers/endpoint';
import { putFiles, tempFolder } from '../../helpers/folders';
import { asArtifact } from '../../helpers/sample-case';
import { HIDDEN, stockBench, test } from './stock-case';

const WEAK = test('self.assertTrue(reorder(2))');
const adding = (line, before = WEAK) => `${before}\n    def test_more(self):\n        ${line}\n`;

/** `kill` is the description of a mutant. */
async function draft(text, { kill = null, files = {}, fields = {} } = {}) {
  const endpoint = await startEndpoint(asArtifact({ 'hidden/test_stock.py': text }));
  const profiles = `profiles:\n  m:\n    endpoint: ${endpoint.url}\n    model: m\n`;
  const root = stockBench({ [HIDDEN]: WEAK, 'casewright.yaml': profiles, ...files }, fields);
  const location = { root, answerKey: null };
  const environment = { PATH: process.env.PATH, HOME: process.env.HOME, XDG_CONFIG_HOME: tempFolder() };
  const config = await loadConfig({ benchRoot: root, environment, overrides: {} });
  const [{ definition }] = (await loadBench(location)).entries;
  const { solution, fixture } = await readCaseContents(location, definition);
  const mutants = kill ? await findCandidates(readSolutionText(solution, fixture.files).changes) : [];
  const model = await openModel(findProfile(config, 'm'), { environment, apiKeyFor: async () => undefined });
  const workspaces = await openBenchWorkspaces(location, config.settings, { environment, warn() {} });
  const mutant = mutants.find(({ edit }) => edit.description === kill)?.id ?? null;
  try {
    const { signal } = new AbortController();
    const outcome = await draftTest({
      location,
      definition,
      mutant,
      model,
      maxContextCharacters: 9999,
      workspaces,
      signal,
    });
    return { ...outcome, location, asked: endpoint.requests[0].text };
  } finally {
    await Promise.all([model.close(), workspaces.close()]);
  }
}

describe('a drafted test', () => {
  it('comes from the request alone, and is written only when accepted, over the text that it was drafted on', async () => {
    const text = adding('self.assertTrue(reorder(9))');
    const { draft: offered, location, asked } = await draft(text);
    assert.match(offered.tests.join(), /test_more/);
    assert.match(asked, /Reorder under 10/);
    assert.doesNotMatch(asked, /level < 10/);
    const onDisk = () => fs.readFileSync(path.join(location.root, HIDDEN), 'utf8');
    assert.equal(onDisk(), WEAK);
    await acceptDraft(location, offered);
    assert.equal(onDisk(), text);
    putFiles(location.root, { [HIDDEN]: '# Mine.\n' });
    await assert.rejects(acceptDraft(location, offered), /has changed since/);
  });

  it('kills the chosen mutant', async () => {
    const { kind, asked } = await draft(adding('self.assertFalse(reorder(10))'), { kill: '`<` → `<=`' });
    assert.equal(kind, 'offered');
    assert.match(asked, /\+ +return level <= 10/);
  });

  it('may be the first one of a case', async () => {
    const { draft: offered } = await draft(WEAK, { files: { 'fixtures/stock/hidden': null } });
    assert.deepEqual([offered.file, offered.before], [HIDDEN, null]);
  });

  for (const [name, text, kill, reason] of [
    [
      'fails on the solution',
      adding('self.assertTrue(reorder(10))'),
      null,
      /does not pass on the reference.*test_more/,
    ],
    ['misses the mutant', adding('self.assertTrue(reorder(9))'), '`<` → `<=`', /passes on the mutant too/],
    ['only crashes', adding('1 / reorder(9)'), null, /not on an assertion.*ZeroDivision/],
    ['is never run', `${WEAK}\n\ndef check():\n    assert reorder(9)\n`, null, /run no new test/],
    [
      'switches an old test off',
      `${adding('self.assertTrue(reorder(9))')}\n\ndel Stock.test_reorder\n`,
      null,
      /test_reorder" no longer/,
    ],
  ]) {
    it(`is not offered if it ${name}`, async () => assert.match((await draft(text, { kill })).reason, reason));
  }

  it('is not asked for where no assertion could be seen', async () => {
    const fields = { verifier: { hidden_commands: ['python3 hidden/test_stock.py'] } };
    await assert.rejects(draft(WEAK, { files: { [HIDDEN]: 'print()\n' }, fields }), /report no single tests/);
  });

  it('may only add', async () => {
    assert.match(await findWeakening('t.py', WEAK, WEAK.replace('reorder(2)', '1')), /changes or removes/);
    assert.match(
      await findWeakening('t.py', WEAK, WEAK.replace('self.assertT', 'return\n        $&')),
      /inside existing code/,
    );
    assert.match(await findWeakening('t.py', WEAK, adding('pass').replace('test_more', 'test_reorder')), /again/);
    const go = (imports, more = '') =>
      `package a\n\nimport ${imports}\n\nfunc TestA(t *testing.T) {\n\tf(t)\n}\n${more}`;
    const longer = go('(\n\t"errors"\n\t"testing"\n)', '\n// B.\nfunc TestB(t *testing.T) {\n\tf(t)\n}\n');
    assert.equal(await findWeakening('a_test.go', go('"testing"'), longer), null);
  });
});
