import assert from 'node:assert/strict';
import { toolchainLines } from '../../src/languages/image';
import { treeOf } from '../helpers/sample-case';

const added = (files: Record<string, string>, use = {}) =>
  toolchainLines(treeOf(files), { language: null, commands: ['sh check.sh'], ...use }).join('\n');

describe('the tools of an image', () => {
  it('are those that a script calls, and no others', () => {
    for (const [source, line, tool] of [
      ['fee.py', 'python3 -m pytest', /install.* pytest/],
      ['fee.c', 'cmake -B build', /install.* cmake/],
      ['Fee.java', 'gradle test', /--from=gradle/],
      ['fee.rs', 'cargo +stable clippy -- -D warnings', /rustup component add clippy/],
    ]) {
      assert.match(added({ [source]: '', 'check.sh': line }), tool);
      assert.match(added({ [source]: '' }, { commands: [line] }), tool);
      assert.doesNotMatch(added({ [source]: '', 'check.sh': 'true' }), tool);
    }
  });

  it('have the language and the Python that the case names', () => {
    assert.match(added({}, { language: 'go' }), /--from=golang/);
    assert.match(added({ 'fee.py': '' }, { dependencies: { pip: { python: '3.9' } } }), /--from=python:3\.9-/);
  });
});
