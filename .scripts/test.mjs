// Runs the usual suites, or those named:  npm test -- unit cli
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fail, installAndBuild, node } from './lib/project.mjs';
import { SUITES } from './lib/suites.mjs';

// A suite may run as another user, who must be able to write there.
const COUNTS = path.join(os.tmpdir(), `casewright-test-counts-${randomUUID()}.json`);

const usual = Object.keys(SUITES).filter((name) => !SUITES[name].onRequest);
const names = process.argv.length > 2 ? process.argv.slice(2) : usual;
const unknown = names.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) fail(`There is no suite "${unknown}". Choose from: ${Object.keys(SUITES).join(', ')}.`);

installAndBuild();
const outcomes = [];
for (const name of names) {
  console.log(`\n━━━ ${name} ━━━`);
  outcomes.push({ name, ...(await runSuite(SUITES[name]).catch(crashed)) });
}

const total = (field) => outcomes.reduce((sum, outcome) => sum + outcome[field], 0);
console.log(`\n${outcomes.map(({ name, summary }) => `${name.padEnd(14)} ${summary}`).join('\n')}\n`);
const left = Object.keys(SUITES).filter((name) => !names.includes(name));
if (left.length > 0) console.log(`Not run: npm test -- ${left.join(' ')}`);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;

function withEnvironment(args, more) {
  return node(args, { env: { ...process.env, ...more } });
}

function crashed(error) {
  console.error(error);
  return { passed: 0, failed: 1, summary: `!!! CRASHED: ${error.message.split('\n')[0]}` };
}

async function runSuite({ args, obstacle, run = withEnvironment }) {
  const why = await obstacle?.();
  if (why) {
    console.error(`\n!!! THIS SUITE DID NOT RUN. ${why}`);
    return { passed: 0, failed: process.env.CI ? 1 : 0, summary: `!!! DID NOT RUN. ${why}` };
  }
  const exitCode = await run(args, { CASEWRIGHT_TEST_COUNTS: COUNTS });
  if (!fs.existsSync(COUNTS)) return { passed: 0, failed: 1, summary: '!!! CRASHED before it counted its tests.' };

  const { passes, failures, pending, duration } = JSON.parse(fs.readFileSync(COUNTS, 'utf8'));
  fs.rmSync(COUNTS);
  // Also when it fails with no failed test, or runs none.
  const failed = Math.max(failures, exitCode === 0 && passes > 0 ? 0 : 1);
  const skipped = pending > 0 ? `, ${pending} SKIPPED` : '';
  return {
    passed: passes,
    failed,
    summary: `${passes} ok, ${failed} not ok${skipped} (${Math.round(duration / 1000)} s)`,
  };
}
