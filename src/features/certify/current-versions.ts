import pLimit from 'p-limit';
import type { BenchLocation } from '../../bench/cases/bench';
import { readFixture } from '../../bench/cases/case-contents';
import type { RunSettings } from '../../bench/settings/settings';
import type { Case } from '../../core/case';
import { unlessExpectedFault } from '../../core/errors';
import type { Versions } from '../../core/versions';
import type { Environment } from '../../core/workspace';
import { openBenchWorkspaces } from '../../runs/engine/bench-workspaces';
import { AUTHORS_CODE } from '../../runs/engine/without-sandbox';

const CASES_READ_AT_ONCE = 4;

/** What each case would be certified with now. Null for one whose fixture cannot be read. */
export async function currentVersions(
  location: BenchLocation,
  cases: Case[],
  settings: RunSettings,
  environment: Environment,
): Promise<(Versions | null)[]> {
  const quiet = { ...settings, keep_workspaces: false };
  const workspaces = await openBenchWorkspaces(location, quiet, { environment, warn: () => undefined }, AUTHORS_CODE);
  const ask = async (definition: Case): Promise<Versions> =>
    workspaces.versionsOf(definition, await readFixture(location, definition.fixture));
  try {
    return await pLimit(CASES_READ_AT_ONCE).map(cases, (definition) => unlessExpectedFault(ask(definition)));
  } finally {
    await workspaces.close();
  }
}
