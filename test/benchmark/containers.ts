import { execa } from 'execa';
import { PODMAN } from '../../.scripts/lib/containers/engines.mjs';
import { engineObstacle, nodeWithEngine } from '../../.scripts/lib/containers/with-engine.mjs';
import { startEndpoint } from '../helpers/endpoint';
import { tempFolder } from '../helpers/folders';
import { COMMANDS, FIXTURE, generateBench, SOLVED } from './generate';
import { CLI, onFreshBench, ratioRow, sideBySide, sized } from './measure';
import { CORES, REPLY } from './running';

const CASES = sized(20);

/** It needs the user and the images of the suite `container`, so it starts again as that user, who prints the rows. */
export async function containers() {
  if (process.env.CASEWRIGHT_TEST_SANDBOX !== 'container') {
    const obstacle = engineObstacle(PODMAN);
    if (obstacle) return [{ work: 'Cases in containers', measured: `not run. ${obstacle}` }];
    const variables = { BENCH_QUICK: process.env.BENCH_QUICK, BENCH_ROWS_ONLY: '1' };
    if ((await nodeWithEngine(PODMAN, ['--import', 'tsx', 'test/benchmark/main.ts', 'containers'], variables)) !== 0)
      throw new Error('The benchmark of containers failed.');
    return [];
  }
  const [root, server] = [generateBench(CASES), await startEndpoint(REPLY)];
  const args = [CLI, 'run', ...server.flags, '--protocol', 'artifact', '--sandbox', 'container', '--format', 'json'];
  const later = () => execa(process.execPath, args, { cwd: root });
  // This also builds the image, which is not measured.
  const { digest } = JSON.parse((await later()).stdout).results[0].image;
  const solved = tempFolder({ ...FIXTURE, 'src/tier.py': SOLVED });
  const inImage = ['run', '--rm', '--network', 'none', '--volume', `${solved}:/work:ro`, '--workdir', '/work', digest];
  const bare = () =>
    execa('xargs', ['-0', '-n', '1', '-P', String(CORES), 'podman', ...inImage, 'sh', '-c'], {
      input: Array(CASES).fill(COMMANDS).flat().join('\0'),
    });
  const times = await sideBySide(3, { first: onFreshBench(root, later), later, bare });
  const work = `sweep of ${CASES} unittest cases in containers, against \`podman run\` for each command`;
  return [
    ratioRow(`The first ${work}`, times.first, times.bare),
    ratioRow(`A later ${work}`, times.later, times.bare, 1.5),
  ];
}
