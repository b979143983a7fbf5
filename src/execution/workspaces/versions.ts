import type { Case } from '../../core/case';
import type { Fixture } from '../../core/files';
import { DEPENDENCIES, IMAGE, type Versions } from '../../core/versions';
import { languageNamed, mainLanguageOf, useOfChecks } from '../../languages/lookup';
import { nameOfLayer } from '../dependencies/layer';
import type { Machines } from './machines';
import { needsOfCase } from './needs';

const LONGEST_VERSION = 100;

/** Asks each program where checks will run it, since a version manager's shim looks the same for every version. */
export async function versionsOf(machines: Machines, definition: Case, fixture: Fixture): Promise<Versions> {
  const { task } = definition;
  const use = useOfChecks(definition);
  const dependencies = await machines.existing({ fixture, use });
  if (!dependencies) return { [IMAGE]: 'not fetched' };
  const { image } = dependencies.machine;
  const language = languageNamed(task.language) ?? mainLanguageOf([...fixture.files.keys()]);
  const probes = {
    ...Object.fromEntries(needsOfCase(definition).map(({ subject, probe }) => [subject, probe])),
    ...language?.toolchain.versions,
  };
  // An image's digest stands for all its programs.
  const asked = Object.entries(image ? {} : probes).map(async ([subject, probe]) => {
    const said = await dependencies.versionOf(`{ ${probe}; } 2>/dev/null`);
    return [subject, /^.*\d.*$/m.exec(said)?.[0].trim().slice(0, LONGEST_VERSION)];
  });
  const layer = await nameOfLayer(dependencies, {
    fixture,
    setupCommands: task.setup_commands,
    use,
    files: fixture.files,
  });
  const found = [...(await Promise.all(asked)), [IMAGE, image?.digest], [DEPENDENCIES, layer]];
  return Object.fromEntries(found.filter(([, version]) => version)) as Versions;
}
