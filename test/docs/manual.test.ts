import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { parse, stringify } from 'yaml';
import { loadBench } from '../../src/bench/catalog/load-bench';
import { loadConfig } from '../../src/bench/settings/load-config';
import { casewright } from '../helpers/cli';
import { tempFolder } from '../helpers/folders';
import { caseFields } from '../helpers/sample-case';

const PAGES = [
  'README.md',
  ...['docs', 'media/walkthrough'].flatMap((folder) => fs.readdirSync(folder).map((name) => `${folder}/${name}`)),
];
/** These need a server, an agent, an engine, or a file or run of the reader's own, so only their command and flags are checked. */
const NEEDS_MORE =
  /--(endpoint|queue|agent-command|sandbox container)|--profile (?!oracle|noop|demo)|\.\.\/|^casewright (follow-up|import)|latest:|origin\/|\d{8}-|\b[A-Z]{3,}\b/;

const textOf = (page) => fs.readFileSync(page, 'utf8');
const blocks = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(([, body]) => body);
const commandsOf = (page) =>
  blocks(page, 'sh')
    .flatMap((block) => block.replaceAll('\\\n', '').split('\n'))
    .map((line) => line.replace(/\s+# .*/, ''))
    .filter((line) => /^(casewright|cd) /.test(line));

describe('the manual', () => {
  let example;
  before(async () => {
    example = path.join(tempFolder(), 'bench');
    await casewright(tempFolder(), ['init', example]);
    await casewright(example, ['run', 'webhook-retry-001', '--profile', 'oracle', '--profile', 'noop']);
  });

  for (const page of PAGES.filter((each) => commandsOf(each).length > 0)) {
    it(`has commands that work, in ${page}`, async () => {
      let cwd = tempFolder();
      if (!commandsOf(page)[0].includes(' init ')) fs.cpSync(example, cwd, { recursive: true });
      for (const line of commandsOf(page)) {
        if (line.startsWith('cd ')) cwd = path.join(cwd, line.slice(3));
        else if (NEEDS_MORE.test(line)) await assertKnown(line);
        else await assertRuns(line, cwd);
      }
    });
  }

  it('has YAML that Casewright takes', async () => {
    const examples = PAGES.flatMap((page) => blocks(page, 'yaml').map((text) => [page, text]));
    assert.ok(examples.length > 5);
    for (const [page, text] of examples) assert.deepEqual(await mistakesIn(text), [], `${page}:\n${text}`);
  });

  it("lists only such keys under a case's x-casewright as the schema has there", () => {
    const { definitions } = JSON.parse(fs.readFileSync('schemas/case.schema.json', 'utf8'));
    const listed = fs.readFileSync('docs/case-reference.md', 'utf8').match(/(?<=^\| `x-casewright\.)\w+/gm);
    const unknown = listed.filter((key) => !(key in definitions.case.properties['x-casewright'].properties));
    assert.deepEqual(unknown, []);
  });

  it('has links that lead somewhere', () => {
    const links = PAGES.flatMap((page) =>
      [...textOf(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => [page, file, anchor]),
    );
    const anchorsOf = (page) =>
      [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-'),
      );
    const dead = links.filter(([page, file, anchor]) => {
      const target = file ? path.join(path.dirname(page), file) : page;
      return !fs.existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    assert.deepEqual(dead, []);
  });
});

async function assertKnown(line) {
  const name = line.split(' ')[1];
  const { stdout } = await casewright(tempFolder(), [name, '--help']);
  assert.ok(stdout.startsWith(`Usage: casewright ${name}`), line);
  for (const flag of line.replace(/'[^']*'|"[^"]*"/g, '').match(/--[\w-]+/g) ?? [])
    assert.ok(stdout.includes(`${flag} `), `${flag} in: ${line}`);
}

async function assertRuns(line, cwd) {
  const env = { NODE: process.execPath, CLI: path.resolve('dist/cli.js'), XDG_CONFIG_HOME: tempFolder() };
  const { exitCode, stderr } = await execa('sh', ['-c', line.replace('casewright', '"$NODE" "$CLI"')], {
    cwd,
    env,
    reject: false,
  });
  const mayFailACase = /noop|demo|^casewright (replay|regrade)/.test(line);
  assert.ok(exitCode === 0 || (exitCode === 1 && mayFailACase), `${line}\nexit ${exitCode}: ${stderr}`);
}

async function mistakesIn(text) {
  const value = parse(text);
  // A CI workflow, of which it is enough that it parses.
  if ('jobs' in value) return [];
  if (!['profiles', 'settings', 'default_profile', 'suites'].some((key) => key in value))
    return mistakesInCases(value.cases ?? [caseFields(value)]);
  const benchRoot = tempFolder({ 'casewright.yaml': text });
  return (
    await loadConfig({ benchRoot, environment: { XDG_CONFIG_HOME: tempFolder() }, overrides: {}, trustBench: true })
  ).problems.map(({ message }) => message);
}

/** An example that shows only some keys is tried as a part of a sound case. */
async function mistakesInCases(cases) {
  const fixtures = cases.map(({ fixture }) => [`${fixture}/README.md`, '']);
  const root = tempFolder({
    'cases/example.yaml': stringify({ track: cases[0].track, cases }),
    ...Object.fromEntries(fixtures),
  });
  return (await loadBench({ root, answerKey: null }, { errorsOnly: true })).problems.map(({ message }) => message);
}
