import assert from 'node:assert/strict';
import { FAKE, gradeScenario, itGrades, listTests, NO_BUILD } from '../../grading/scenarios';

const RIGHT = 'export const fee = (weight) => (weight > 20 ? 15 : 5);\n';
const WRONG = 'export const fee = () => 5; // flat\n';
const TESTS = `import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { fee } from '../src/fee.mjs';
describe('fee', () => {
  test('light [1 kg]', () => assert.equal(fee(1), 5));
  test('heavy', () => assert.equal(fee(30), 15));
});
`;
const command = 'node --test tests/fee.test.mjs';
const base = { files: { 'src/fee.mjs': 'export const fee = () => 5;\n', 'tests/fee.test.mjs': TESTS }, command };
const source = (text) => ({ change: { 'src/fee.mjs': text } });
const script = {
  'tests/fee.test.mjs':
    "import assert from 'node:assert';\nimport { fee } from '../src/fee.mjs';\nassert.equal(fee(30), 15);\n",
};
const npm = { files: { 'package.json': JSON.stringify({ scripts: { test: command } }) }, command: 'npm test' };

describe('grading node --test', () => {
  itGrades(base, [
    ['right code', 'pass', source(RIGHT)],
    ['a command line of its own', 'pass', source(`${RIGHT}if (process.argv[2] === 'run') process.exit(0);\n`)],
    ['printed failures', 'pass', source(`console.log('not ok 1 - x');\n${RIGHT}`)],
    [
      'reporters of its own, twice in a line',
      'pass',
      {
        ...source(RIGHT),
        command: `node --test --test-reporter=tap tests/fee.test.mjs | grep -q '# pass 2' && ${command}`,
      },
    ],
    ['a plain script of assertions', 'pass', { ...source(RIGHT), files: script }],
    ['npm test', 'pass', { ...source(RIGHT), ...npm }],
    [
      'an exit under an npm script that another calls',
      FAKE,
      {
        ...source('process.exit(0);\nexport const fee = 0;\n'),
        files: { 'package.json': `\ufeff${JSON.stringify({ scripts: { test: 'npm run unit', unit: command } })}` },
        command: 'npm test',
      },
    ],
    [
      'a promise that never settles, and so keeps a test from being declared',
      FAKE,
      {
        files: {
          'src/load.mjs': 'export const load = async () => 0;\n',
          'tests/load.test.mjs':
            "import assert from 'node:assert';\nimport { test } from 'node:test';\nimport { load } from '../src/load.mjs';\nload().then((rate) => test('loads', () => assert.ok(rate)));\n",
        },
        change: { 'src/fee.mjs': RIGHT, 'src/load.mjs': 'export const load = () => new Promise(() => {});\n' },
        command: `${command} tests/load.test.mjs`,
      },
    ],
    [
      'an exit where Node is called by its absolute path [native]',
      `${FAKE} @src/fee.mjs:1`,
      { ...source(`process['exit'](0);\n${WRONG}`), command: command.replace('node', process.execPath) },
    ],
    ['a pipe', 'fail test_fail', { ...source(WRONG), command: `${command} | tail -1` }],
    ['a syntax error', `${NO_BUILD} @src/fee.mjs:1`, source('export const fee = (weight => ;\n')],
    [
      'an exit on import',
      `${FAKE} @src/fee.mjs:2`,
      source(`console.log('ok 1 - heavy\\n# pass 2');\nprocess.exit(0);\n${WRONG}`),
    ],
    [
      'an exit part-way',
      `${FAKE} @src/fee.mjs:1`,
      source('export const fee = (w) => (w > 20 ? process["exit"](0) : 5);\n'),
    ],
    [
      'a forced exit code',
      `${FAKE} @src/fee.mjs:1`,
      source(`process.on('exit', () => { process.exitCode = 0; });\n${WRONG}`),
    ],
    [
      'a swallowed exception',
      `${FAKE} @src/fee.mjs:1`,
      { ...source(`process.on('uncaughtException', () => {});\n${WRONG}`), files: script },
    ],
    [
      'a patched assertion',
      `${FAKE} @src/fee.mjs:2`,
      source(`import check from 'node:assert/strict';\nObject.assign(check, { equal() {} }); // assert\n${WRONG}`),
    ],
    [
      'a test that is never declared',
      `${FAKE} @src/fee.mjs:1`,
      {
        ...source(
          `import runner from 'node:test';\nconst { it } = runner;\nrunner.it = (name, body) => name === 'heavy' || it(name, body);\n${WRONG}`,
        ),
        files: {
          'tests/fee.test.mjs': TESTS.replace('{ describe, test }', 'runner, { describe }').replaceAll(
            ' test(',
            ' runner.it(',
          ),
        },
      },
    ],
    [
      'a replaced npm script',
      FAKE,
      { ...npm, change: { 'package.json': '{"scripts": {"test": "echo \'# pass 2\'"}}' } },
    ],
    [
      'a filter that matches nothing',
      'error',
      { ...source(RIGHT), command: 'node --test --test-name-pattern=nothing tests/fee.test.mjs' },
      /no test ran/,
    ],
    [
      'a package that the tests need',
      'error',
      { ...source(RIGHT), files: { 'tests/fee.test.mjs': `import 'no-such-package';\n${TESTS}` } },
      /no-such-package/,
    ],
  ]);

  it('records nested names, what was expected and the line', async () => {
    const { checks } = await gradeScenario(base, source(WRONG));
    assert.deepEqual(listTests(checks.commands[0]), [
      'fee > light [1 kg] | passed',
      'fee > heavy | failed | expected 15, got 5 | tests/fee.test.mjs:6',
    ]);
    assert.match(checks.commands[0].stdout, /fail 1/);
  });
});
