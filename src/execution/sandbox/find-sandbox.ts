import { asSentence } from '../../core/wording';
import { realPlace } from '../../support/disk/inside';
import { findProgram } from '../processes/find-program';
import type { Environment } from '../../core/workspace';
import { openBubblewrap } from './bubblewrap';
import { lackOfSandbox, remedyForMissing, remedyForRefusal, remedyForSeatbelt, USE_AN_ENGINE } from './remedies';
import type { Sandbox } from './sandbox';
import { openSeatbelt } from './seatbelt';

export interface NoSandbox {
  reason: string;
  /** It may end in lines to paste into a shell. */
  remedy: string;
}

/** Tries this system's sandbox on a real command. */
export async function findSandbox(host: Environment): Promise<Sandbox | NoSandbox> {
  const found = await findOwnSandbox(host);
  // Windows itself starts no containers.
  if (!('remedy' in found) || process.platform === 'win32') return found;
  return { ...found, remedy: `${found.remedy}\n${USE_AN_ENGINE}` };
}

async function findOwnSandbox(host: Environment): Promise<Sandbox | NoSandbox> {
  if (process.platform === 'darwin') return orRefusal(await openSeatbelt(), 'sandbox-exec', remedyForSeatbelt);
  if (process.platform !== 'linux') return lackOfSandbox(process.platform);
  const program = await findProgram('bwrap', host);
  if (!program) return { reason: 'Bubblewrap is not installed.', remedy: remedyForMissing() };
  const remedyFor = (complaint: string): string => remedyForRefusal(realPlace(program), complaint);
  return orRefusal(await openBubblewrap(program), 'Bubblewrap', remedyFor);
}

function orRefusal(
  opened: Sandbox | string,
  name: string,
  remedyFor: (complaint: string) => string,
): Sandbox | NoSandbox {
  if (typeof opened !== 'string') return opened;
  return { reason: `${name} does not work here: ${asSentence(opened)}`, remedy: remedyFor(opened) };
}
