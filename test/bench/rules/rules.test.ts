import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { applySafeFixes } from '../../../src/bench/catalog/apply-fixes';
import { CASE_RULES, SILENCEABLE_RULES } from '../../../src/bench/rules';
import { tempFolder } from '../../helpers/folders';
import { benchWith, CASE, edited, FILE, load, marked, read, YAML } from '../support';

const VISIBLE = 'node --test tests/clamp.test.mjs';
const HIDDEN = 'node --test hidden/low.test.mjs';
const COPY = 'cp hidden/low.test.mjs tests/low.test.mjs';
const REQUEST = 'Keep a value between both bounds.';
const inFixture = (file: string, text: string) => ({ [`fixtures/clamp/${file}`]: text });

// What is replaced, by what, the problems that follow, and where one is safe, what --fix leaves in its place.
const MISTAKES: [string | RegExp, string, string | string[], { files?: object; fixed?: string }?][] = [
  ['hidden_commands', 'hidden_command', 'error misspelt-key: hidden_command', { fixed: 'hidden_commands' }],
  ['allowed_paths', 'allowedPaths', 'error misspelt-key: allowedPaths', { fixed: 'allowed_paths' }],
  ['timeout_seconds', 'timeout', 'error misspelt-key: timeout', { fixed: 'timeout_seconds' }],
  ['      timeout_seconds', '    timeout_seconds', 'error misplaced-key: timeout_seconds'],
  ['    failure_tags', '      failure_tags', 'error misplaced-key: failure_tags'],
  ['    scoring:', '    author: me\n    scoring:', 'warning unknown-key: author'],
  ['    scoring:', '    x-casewright: {image: python}\n    scoring:', 'error wrong-type: python'],
  ['cases:', 'version: 2\ncases:', 'hint unknown-key: version'],
  [/ {4}user_request.*\n/, '', 'error missing-key: id'],
  ['    scoring:', '    language: go\n    scoring:', 'error duplicate-key: language'],
  ['[src/**]', 'src/**', 'error wrong-type: src/**', { fixed: '[src/**]' }],
  ['60', '"60"', 'error wrong-type: "60"', { fixed: '60' }],
  [VISIBLE, 'true', 'error wrong-type: true', { fixed: '"true"' }],
  ['easy', 'Easy', 'error wrong-value: Easy', { fixed: 'easy' }],
  ['easy', '3', 'error wrong-type: 3'],
  ['[src/**]', '[]', 'error wrong-value: []'],
  ['clamp-001', '../x', 'error wrong-value: ../x'],
  ['clamp-001', 'Clamp_1', 'warning id-format: Clamp_1', { files: { 'solutions/Clamp_1.txt': '' } }],
  ['README.md', '*.md', 'error yaml-syntax: *.md', { fixed: '"*.md"' }],
  ['    language', '\tlanguage', 'error yaml-syntax: \tlanguage: javascript'],
  [REQUEST, 'Fix it: now', 'error yaml-syntax: Fix it: now'],
  ['Keep the signature.', 'Keep f(a: int)', 'warning constraint-as-map: Keep f(a: int)', { fixed: '"Keep f(a: int)"' }],
  [VISIBLE, 'grep a: README.md', 'error split-command: grep a: README.md', { fixed: '"grep a: README.md"' }],
  [`\n        - ${VISIBLE}`, ' [node -e "f(1, 2, 3)", ls]', 'error split-command: node -e "f(1, 2, 3)"'],
  [`\n        - ${VISIBLE}`, ' [go test -tags=a,b]', 'warning split-command: go test -tags=a,b'],
  [REQUEST, 'Mend bug #12 first', 'warning cut-by-comment: Mend bug #12 first'],
  [VISIBLE, 'grep "a # b" README.md', 'warning cut-by-comment: grep "a # b" README.md'],
  [REQUEST, 'Escape the # sign', 'warning cut-by-comment: Escape the # sign'],
  [VISIBLE, '! grep a README.md', 'error yaml-syntax: ! grep a README.md', { fixed: '"! grep a README.md"' }],
  [VISIBLE, '[ -f README.md ]', 'error wrong-type: [ -f README.md ]'],
  [VISIBLE, '"grep \\ba README.md"', 'warning lost-backslash: "grep \\ba README.md"'],
  [REQUEST, '&str is enough', 'warning unused-anchor: &str is enough'],
  [REQUEST, 'Say here what the agent must do.', 'warning placeholder-request: Say here what the agent must do.'],
  [VISIBLE, `${VISIBLE}\n          - ls`, 'error folded-line: - ls'],
  [VISIBLE, 'ls src\n          grep a README.md', 'warning folded-line: grep a README.md'],
  [VISIBLE, 'ls \\\n          src', 'warning folded-line: ls \\\n          src'],
  [
    '[tests/**, hidden/**]',
    'tests/**, hidden/**',
    'error wrong-type: tests/**, hidden/**',
    { fixed: '[tests/**, hidden/**]' },
  ],
  ['[tests/**, hidden/**]', '["tests/**, hidden/**"]', 'warning pattern-syntax: "tests/**, hidden/**"'],
  [`- ${VISIBLE}`, 'ls\n        node -v', 'error wrong-type: ls\n        node -v'],
  ['boundary_fix', 'no', 'warning yaml-version: no', { fixed: '"no"' }],
  ['60', '060', 'warning yaml-version: 060', { fixed: '60' }],
  [
    '    scoring:',
    '    cognitive_recall: yes\n    scoring:',
    'warning yaml-version: yes',
    { fixed: '    cognitive_recall: true\n    scoring:' },
  ],
  [/ {4}language.*\n/, '', 'warning incomplete-for-holon: clamp-001'],
  ['fixtures/clamp', 'fixtures/clam', 'error missing-fixture: fixtures/clam'],
  ['fixtures/clamp', 'fixtures/../..', 'error fixture-outside-bench: fixtures/../..'],
  ['fixtures/clamp', '.', 'error fixture-outside-bench: .'],
  ['src/clamp.mjs', 'README.md', 'error solution-out-of-scope: README.md'],
  ['timeout_seconds: 60', 'semantic_checks: [wasm, golden_hash_a]', 'error unknown-semantic-check: wasm'],
  ['wrong_edge_case', 'wrong_edge', 'warning unknown-failure-tag: wrong_edge'],
  ['tests_pass', 'test_pass', 'warning unknown-gate: test_pass'],
  [
    '    track: numbers',
    '    track: text',
    'warning unknown-track: text',
    { files: { 'manifest/tracks.yaml': 'tracks: {numbers: {}}' } },
  ],
  ['    track: numbers', '    track: number', 'warning other-track: number'],
  [
    '    scoring:',
    '    knowledge_seed: [{name: a, kind: k, description: d, relates_to: [a, z]}]\n    scoring:',
    'hint unknown-relation: z',
  ],
  [
    'tests_pass',
    'mutation_pass, safety_pass',
    ['warning gate-cannot-fail: mutation_pass', 'hint gate-cannot-fail: safety_pass'],
  ],
  ['tests/**', 'tests/', 'warning folder-pattern: tests/', { fixed: 'tests/**' }],
  ['tests/**', 'tests', 'warning folder-pattern: tests'],
  ['tests/**', 'tests/**/*.mjs', 'warning double-star: tests/**/*.mjs'],
  ['tests/**', 'tests/**/*.snap', 'hint double-star: tests/**/*.snap'],
  ['tests/**', './tests/**', 'warning pattern-syntax: ./tests/**'],
  ['src/**', 'src/**, lib/**', 'warning unmatched-pattern: lib/**'],
  ['src/**', 'src/**, tests/clamp.test.mjs', 'hint overruled-pattern: tests/clamp.test.mjs'],
  [
    /\[src[^]*tests\/\*\*, /,
    '["*.mjs"]\n    forbidden_paths: []\n    protected_paths: [',
    'warning editable-tests: "*.mjs"',
  ],
  ['Keep the signature.', 'Add a regression test.', 'warning no-room-for-tests: Add a regression test.'],
  ['tests/clamp.test.mjs', 'tests/clam.test.mjs', 'warning missing-file: tests/clam.test.mjs'],
  ['hidden/low.test.mjs', 'hidden/other.mjs', 'warning missing-file: hidden/other.mjs'],
  [VISIBLE, HIDDEN, 'warning visible-reaches-hidden: hidden/low.test.mjs'],
  [
    HIDDEN,
    'node --test tests/more.test.mjs',
    'warning exposed-hidden-check: tests/more.test.mjs',
    { files: inFixture('tests/more.test.mjs', '') },
  ],
  [
    HIDDEN,
    'node secret/check.mjs',
    'warning exposed-hidden-check: secret/check.mjs',
    { files: inFixture('secret/check.mjs', '') },
  ],
  [
    HIDDEN,
    `sh -c '${COPY}; node --test'`,
    `warning unchecked-copy: sh -c '${COPY}; node --test'`,
    { fixed: `sh -c '${COPY} || exit 1; node --test'` },
  ],
  [HIDDEN, `${COPY} && trap x EXIT; node --test`, `warning unchecked-copy: ${COPY} && trap x EXIT; node --test`],
  [HIDDEN, `${HIDDEN} || true`, `warning command-cannot-fail: ${HIDDEN} || true`],
  [HIDDEN, `${HIDDEN}; rm -f x`, `warning command-cannot-fail: ${HIDDEN}; rm -f x`],
  [
    /$/,
    '\n',
    'warning giveaway-comment: fixtures/clamp',
    { files: inFixture('src/clamp.mjs', 'f(); // BUG: no upper bound\n') },
  ],
  [
    /$/,
    '\n',
    'warning too-large-for-prompt: fixtures/clamp',
    { files: inFixture('src/clamp.mjs', 'x'.repeat(41_000)) },
  ],
  [/$/, '\n', 'warning unportable-path: fixtures/clamp', { files: inFixture('src/aux.mjs', '') }],
  [/$/, '\n', 'warning unportable-path: fixtures/clamp', { files: inFixture('readme.md', '') }],
  [/$/, '\n', 'hint too-large-for-prompt: fixtures/clamp', { files: inFixture('notes.txt', 'x'.repeat(41_000)) }],
  [
    / {6}hidden_commands[^]*hidden_pass\]/,
    '    scoring: {hard_gates: [tests_pass]}',
    'hint no-hidden-checks: verifier',
  ],
  [/ {4}solution_paths.*\n/, '', 'hint no-solution-paths: clamp-001'],
  [/$/, CASE, 'error duplicate-id: clamp-001'],
  [
    /$/,
    '\n',
    'warning stale-case-count: 7',
    { files: { 'manifest/tracks.yaml': 'tracks: {numbers: {case_count: 7}}' } },
  ],
  [
    /$/,
    '\n',
    'error missing-case-file: cases/x.yaml',
    { files: { 'manifest/benchmark.yaml': `case_files: [${FILE}, cases/x.yaml]` } },
  ],
  [
    /$/,
    '\n',
    `warning unlisted-case-file: ${FILE}`,
    { files: { 'manifest/benchmark.yaml': `case_files: [${FILE}]`, 'cases/x.yml': '' } },
  ],
  [
    /$/,
    CASE.replace('001', '002'),
    'hint no-answer-key: ',
    { files: { 'fixtures/clamp/hidden': null, solutions: null } },
  ],
];

const SOUND: [string | RegExp, string, object?][] = [
  [HIDDEN, `sh -c '${COPY} && node --test tests/low.test.mjs'`],
  [HIDDEN, `sh -ec '${COPY}; node --test tests/low.test.mjs'`],
  [HIDDEN, `sh -c 'set -eu; ${COPY}; node --test; rm -f tests/low.test.mjs'`],
  [HIDDEN, `${COPY} && node --test; s=$?; rm -f tests/low.test.mjs; exit $s`],
  [HIDDEN, `${COPY}\n        - node --test tests/low.test.mjs`],
  [VISIBLE, 'node --test\n          tests/clamp.test.mjs &&\n          node -v'],
  [VISIBLE, 'timeout 5\n          node -v'],
  [VISIBLE, '!!str true'],
  [' [README.md]', '\n      - >-\n        *.md'],
  [VISIBLE, '|\n          ! grep a README.md\n          node -v'],
  [REQUEST, 'Keep a value\n      - any value - between both bounds.'],
  [REQUEST, '|\n      Read this file:\n      language: go\n      hidden: true'],
  [REQUEST, '|\n      Read this file:\n      cognitive_recall: true\n      It is a case.'],
  [VISIBLE, 'python3 -m json.tool README.md'],
  ['Keep the signature.', 'Do not add tests. # on purpose'],
  ['Keep the signature.', 'Add a bound so the tests pass.'],
  ['    scoring:', '    x-notes: {when: 2024-01-01}\n    scoring:'],
  [/$/, '\n', inFixture('src/clamp.mjs', '// DEBUG only\nconst BUG = 1;\n')],
  [/$/, '\n', inFixture('logo.png', '\0'.repeat(200_000))],
];

describe('the rules', () => {
  it('have nothing to say of a sound case', async () => assert.deepEqual(await marked(benchWith(YAML)), []));

  for (const [from, to, expected, { files, fixed } = {}] of MISTAKES) {
    it(`find ${[expected].flat().join(', ')}`, async () => {
      const root = benchWith(edited(from, to), files);
      assert.deepEqual(await marked(root), [expected].flat());
      const { problems } = await load(root);
      const errors = problems.filter(({ severity }) => severity === 'error');
      assert.deepEqual((await load(root, { errorsOnly: true })).problems, errors);
      await applySafeFixes(root, problems);
      assert.equal(
        read(root),
        YAML.replace(from, () => fixed ?? to),
      );
      if (fixed) assert.deepEqual(await marked(root), []);
    });
  }

  for (const [from, to, files] of SOUND) {
    it(`leave alone ${files ? Object.keys(files)[0] : JSON.stringify(to)}`, async () => {
      assert.deepEqual(await marked(benchWith(edited(from, to), files)), []);
    });
  }

  it('refuse a fixture that is a link out of the bench', async () => {
    const root = benchWith(edited('fixtures/clamp', 'fixtures/link'));
    fs.symlinkSync(tempFolder(), path.join(root, 'fixtures/link'), 'junction');
    assert.deepEqual(await marked(root), ['error fixture-outside-bench: fixtures/link']);
  });

  it('correct the letter case of a fixture that this disk finds anyway', async () => {
    const root = benchWith(edited('fixtures/clamp', 'Fixtures/clamp'));
    // As a disk that ignores letter case would find it.
    if (!fs.existsSync(path.join(root, 'Fixtures'))) fs.symlinkSync('fixtures', path.join(root, 'Fixtures'));
    assert.deepEqual(await marked(root), ['warning unportable-path: Fixtures/clamp']);
    await applySafeFixes(root, (await load(root)).problems);
    assert.equal(read(root), YAML);
  });

  it('can be silenced for a case, a file or the bench, but for errors', async () => {
    const faulty = edited('easy', 'trivial', edited('tests/**', 'tests/'));
    const ignore = 'x-casewright: {ignore: [folder-pattern, wrong-value]}\n';
    const roots = [
      benchWith(`${faulty}    ${ignore}`),
      benchWith(ignore + faulty),
      benchWith(faulty, { 'manifest/benchmark.yaml': ignore }),
    ];
    for (const root of roots) assert.deepEqual(await marked(root), ['error wrong-value: trivial']);
  });

  it('are each in the manual, which has no others', () => {
    const documented = [...fs.readFileSync('docs/rules.md', 'utf8').matchAll(/^\| `([a-z-]+)`/gm)].map(
      ([, name]) => name,
    );
    const seen = MISTAKES.flatMap(([, , expected]) => [expected].flat().map((line) => line.split(/[ :]/)[1]));
    const ofWholeFiles = ['encoding', 'too-large', 'unreadable-file', 'link-outside-bench'];
    const all = new Set([...CASE_RULES.map(({ name }) => name), ...SILENCEABLE_RULES, ...seen, ...ofWholeFiles]);
    assert.deepEqual(documented.sort(), [...all].sort());
  });
});
