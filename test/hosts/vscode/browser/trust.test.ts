import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { stringify } from 'yaml';
import { startEndpoint } from '../../../helpers/endpoint';
import { putFiles } from '../../../helpers/folders';
import { asArtifact, caseFields, RIGHT, sampleBench } from '../../../helpers/sample-case';
import { eventually, openEditor, until, type EditorWindow } from '../support/browser';

describe('a bench from a stranger', () => {
  let window: EditorWindow;
  let endpoint;
  let root: string;
  const solution = asArtifact({ 'src/clamp.mjs': RIGHT });
  const dialogButton = (name: string) => window.page.locator('.monaco-dialog-box').getByRole('button', { name });

  before(async () => {
    endpoint = await startEndpoint(solution);
    const profile = `{ endpoint: '${endpoint.url}', model: m, protocol: artifact, api_key_env: MADE_UP_KEY }`;
    root = sampleBench({ files: { 'casewright.yaml': `default_profile: theirs\nprofiles:\n  theirs: ${profile}\n` } });
    const settings = { 'casewright.openReportOnRun': false };
    const environment = { MADE_UP_KEY: 'made-up' };
    window = await openEditor({ folder: root, file: 'cases/numbers.yaml', trusted: false, settings, environment });
  });
  after(() => window?.close());

  it('is listed in Restricted Mode, but does not run', async () => {
    // Before the focus leaves the editor, which may leave its lenses without links.
    await window.clickLens('Run: theirs');
    await window.waitForNotification(/not possible in Restricted Mode/);
    await window.openView('Casewright');
    await window.treeItem('clamp-001').waitFor();
    assert.deepEqual([endpoint.requests, fs.existsSync(path.join(root, '.casewright/runs'))], [[], false]);
  });

  it('gets an environment variable, once trusted, only after the user allows that', async () => {
    await window.page.locator('.sidebar').getByRole('button', { name: 'Manage Workspace Trust' }).click();
    await window.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await window.page.locator('.sidebar').getByRole('button', { name: 'Run a Case' }).waitFor();
    await window.page.keyboard.press('Escape');
    await window.openFile('cases/numbers.yaml');

    await window.clickLens('Run: theirs');
    await window.page.getByText(/send your variable MADE_UP_KEY to .*casewright.yaml:3/).waitFor();
    await dialogButton('Cancel').click();
    await window.waitForNotification(/needs your approval/);
    assert.deepEqual(endpoint.requests, []);

    await window.clickLens('Run: theirs');
    await dialogButton('Approve').click();
    const { headers } = await until('the request', () => endpoint.requests[0]);
    assert.equal(headers.authorization, 'Bearer made-up');
    await eventually(async () => assert.ok((await window.lenses()).includes('Passed')));
  });

  it('does not get the registry credentials with that, and asks again after a revocation', async () => {
    await window.command('Casewright: Review What the Bench Asks For');
    const dialog = window.page.locator('.monaco-dialog-box');
    assert.doesNotMatch(await dialog.filter({ hasText: 'registry credentials' }).innerText(), /MADE_UP_KEY/);
    await dialogButton('Approve').click();
    await window.waitForNotification(/has all that it asks for/);
    await window.command('Casewright: Review What the Bench Asks For');
    await dialogButton('Revoke').click();
    await window.waitForNotification(/has to ask again/);
    await window.clickLens('Run: theirs');
    await dialog.getByText('MADE_UP_KEY').waitFor();
    await dialogButton('Cancel').click();
    assert.equal(endpoint.requests.length, 1);
  });

  it('asks for its images once a case that names one is to run', async () => {
    const inImage = caseFields({ id: 'boxed-001', 'x-casewright': { image: { name: 'python:3.12-bookworm' } } });
    putFiles(root, { 'cases/boxed.yaml': stringify({ cases: [inImage] }), 'solutions/boxed-001.txt': solution });
    await window.openFile('cases/boxed.yaml');
    await window.clickLensAbove('id: boxed-001', 'Certify');
    await window.page.getByText(/build its Dockerfiles[^]*also later ones/).waitFor();
    await dialogButton('Approve').click();
    // These tests have no engine.
    await window.waitForLens('Certificate incomplete');
  });
});
