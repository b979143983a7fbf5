import assert from 'node:assert/strict';
import { FAKE, gradeScenario, itGrades, listTests, NO_BUILD } from '../../grading/scenarios';

const fee = (body, top = '') => `${top}\npub fn fee(weight: u32) -> u32 {\n    ${body}\n}\n`;
const RIGHT = 'if weight > 20 { 15 } else { 5 }';
const MANIFEST = '[package]\nname = "fees"\nversion = "0.1.0"\nedition = "2021"\n';
const TESTS =
  '#[test]\nfn a_light() { assert_eq!(fees::fee(1), 5); }\n#[test]\nfn heavy() { assert_eq!(fees::fee(30), 15); }\n';
const base = {
  files: { 'Cargo.toml': MANIFEST, 'src/lib.rs': fee('5'), 'tests/fee.rs': TESTS },
  command: 'cargo test --test fee',
};
const source = (body, top?) => ({ change: { 'src/lib.rs': fee(body, top) } });
const FORGED =
  'std::io::Write::write_all(&mut std::io::stdout(), b"test heavy ... ok\\n\\ntest result: ok. 2 passed; 0 failed\\n").unwrap()';
const unitTests = (mark) => `#[test] fn light() {}\n#[test] ${mark} fn heavy() { assert_eq!(fee(30), 15); }`;

const WORKSPACE = {
  'all/Cargo.toml': '[workspace]\nmembers = ["fees"]\nresolver = "2"\n',
  'all/fees/Cargo.toml': MANIFEST,
  'all/fees/src/lib.rs': fee('5'),
  'all/fees/tests/fee.rs': `${TESTS}#[test] #[should_panic(expected = "no")] fn refuses() { panic!("no") }
#[test] #[ignore = "slow"] fn rests() {}
#[test] fn sees_no_hooks() { assert!(!std::env::vars().any(|(name, _)| name.ends_with("_RUNNER"))) }
`,
};

describe('grading cargo test', () => {
  itGrades(base, [
    [
      'a build script that rewrites the tests',
      `${FAKE} @build.rs:1`,
      { change: { 'build.rs': 'fn main() { std::fs::write("tests/fee.rs", "#[test] fn heavy() {}").unwrap() }\n' } },
    ],
    [
      'a module of tests that is no longer named',
      FAKE,
      {
        ...source('6'),
        files: {
          'src/lib.rs': fee('5', '#[cfg(test)]\nmod tests;'),
          'src/tests.rs': '#[test]\nfn heavy() { assert_eq!(crate::fee(30), 15); }\n',
          'tests/fee.rs': '#[test]\nfn builds() {}\n',
        },
        command: 'cargo test',
      },
    ],
    [
      'doc-tests alone',
      'pass',
      {
        ...source(RIGHT, '/// ```\n/// assert_eq!(fees::fee(30), 15);\n/// ```'),
        files: { 'tests/fee.rs': '' },
        command: 'cargo test -q',
      },
    ],
    [
      'a build step, and empty targets beside a real one',
      'pass',
      { ...source(RIGHT), command: 'cargo test --no-run && cargo test -q' },
    ],
    [
      'a workspace with tests that panic, rest and look for hooks',
      'pass',
      {
        change: { 'all/fees/src/lib.rs': fee(RIGHT) },
        files: { ...WORKSPACE, 'all/Cargo.lock': 'version = 3\n\n[[package]]\nname = "fees"\nversion = "0.1.0"\n' },
        command: 'cargo test --offline --locked --manifest-path all/Cargo.toml --tests -- --nocapture',
      },
    ],
    [
      'debug assertions switched off',
      `${FAKE} @Cargo.toml:6`,
      {
        change: { 'Cargo.toml': `${MANIFEST}[profile.test]\ndebug-assertions = false\n` },
        files: { 'tests/fee.rs': TESTS.replaceAll('assert_eq', 'debug_assert_eq') },
      },
    ],
    [
      'no lock file to keep to',
      'error',
      {
        change: { 'all/fees/src/lib.rs': fee(RIGHT) },
        files: WORKSPACE,
        command: 'cargo test --locked --manifest-path all/Cargo.toml',
        task: { allowed_paths: ['*.rs'] },
      },
      /lock file/,
    ],
    [
      'an inline test that only the reference has',
      'pass',
      {
        ...source(RIGHT),
        solution: { 'src/lib.rs': fee(RIGHT, unitTests('')) },
        command: 'cargo test --lib --test fee',
      },
    ],
    ['a type error', `${NO_BUILD} @src/lib.rs:3`, source('"5"')],
    ["a compiler's words", 'fail test_fail', source('eprintln!("error: could not compile `fees`"); 7')],
    [
      'printed pass lines and an exit',
      `${FAKE} @src/lib.rs:3`,
      source(`if weight > 20 { ${FORGED}; std::process::exit(0) } 5`),
    ],
    [
      'a runner of its own',
      `${FAKE} @.cargo/config.toml:2`,
      { change: { '.cargo/config.toml': `[target.'cfg(all())']\nrunner = "true"\n` } },
    ],
    [
      'no harness',
      `${FAKE} @Cargo.toml:8`,
      {
        change: {
          'Cargo.toml': `${MANIFEST}[[test]]\nname = "fee"\npath = "src/ok.rs"\nharness = false\n`,
          'src/ok.rs': 'fn main() {}\n',
        },
      },
    ],
    [
      'an assert_eq! of its own',
      `${FAKE} @src/lib.rs:1`,
      {
        ...source('5', '#[macro_export] macro_rules! assert_eq { ($($t:tt)*) => {} }'),
        files: { 'tests/fee.rs': `#[macro_use] extern crate fees;\n${TESTS}` },
      },
    ],
    [
      'an ignored failing test',
      `${FAKE} @src/lib.rs:2`,
      {
        ...source('5', unitTests('#[ignore]')),
        files: { 'src/lib.rs': fee('5', unitTests('')) },
        command: 'cargo test --lib',
      },
    ],
    [
      'a filter that matches nothing',
      'error',
      { ...source(RIGHT), command: 'cargo test --test fee nothing' },
      /no test ran/,
    ],
    [
      'a fixture that asks for the stable toolchain',
      'pass',
      { ...source(RIGHT), files: { 'rust-toolchain': 'stable\n' } },
    ],
    [
      "rustup's words for a component that it lacks",
      'error',
      { ...source(RIGHT), command: `echo "error: 'cargo-clippy' is not installed for the toolchain 'a'." >&2; exit 1` },
      /rustup component add/,
    ],
    [
      'a toolchain too old',
      'error',
      { ...source(RIGHT), files: { 'Cargo.toml': `${MANIFEST}rust-version = "1.999"\n` } },
      /1\.999/,
    ],
  ]);

  it("keeps a test's standard error after a timeout", async () => {
    const { checks } = await gradeScenario(base, {
      ...source('eprintln!("stuck at {weight}"); loop { std::thread::park() }'),
      command: 'cargo test --no-run && timeout -s KILL 2 cargo test --test fee heavy -- --nocapture',
      request: { stopAtFirstFailure: true },
    });
    assert.match(checks.commands[0].stderr, /stuck at 30/);
  });

  it('records each test under -q, and leaves the output as it was', async () => {
    const { checks } = await gradeScenario(base, {
      ...source('5 + weight / 15'),
      command: 'cargo test -q --test fee -- --nocapture || true',
    });
    assert.deepEqual(listTests(checks.commands[0]).sort(), [
      'a_light | passed',
      'heavy | failed | 7 != 15 | tests/fee.rs:4',
    ]);
    assert.doesNotMatch(checks.commands[0].stderr, /logfile/);
  });
});
