import type { UsedImage } from '../../../core/grade';
import type { Profile } from '../../../core/profile';
import { listSome } from '../../../core/wording';
import type { RunHeader } from '../../../features/report/protocol';
import type { PageEnvironment } from '../common/context';
import type { Notice } from './layout';

export const SCRIPTED: Notice = {
  tone: 'info',
  icon: 'beaker',
  text: 'Scripted: the replies were written in advance, and say nothing about any model. The grading is real.',
};

export const LENIENT: Notice = {
  tone: 'warn',
  icon: 'law',
  text: 'Lenient: fences, prose and wrong hunk counts were forgiven, so this is not comparable with a strict run.',
};

export const NO_SANDBOX: Notice = {
  tone: 'warn',
  icon: 'unlock',
  text: 'No sandbox: the checks could reach the network and files outside their workspace.',
};

const SHORT_DIGEST = 'sha256:'.length + 12;

export function inImage({ name, digest }: UsedImage): Notice {
  const text = `The checks ran in a container. Image: ${name} (${digest.slice(0, SHORT_DIGEST)}).`;
  return { tone: 'muted', icon: 'package', text };
}

/** `which` names the results, on a page that has several. */
export function staleness(which?: string): Notice {
  const text = which
    ? `Stale: for ${which}, the case, its fixture or its answer key differs from what was graded.`
    : 'The case, its fixture or its answer key differs from what was graded. Run it again.';
  return { tone: 'warn', icon: 'history', text };
}

export function warning(text: string): Notice {
  return { tone: 'warn', icon: 'warning', text };
}

/** The start of a sentence on why a run has fewer results than planned. Null if it is complete or still going. */
export function describeEnding({ status }: RunHeader, { host }: PageEnvironment): string | null {
  if (status === 'cancelled') return 'The run was cancelled';
  if (status === 'interrupted') return 'The run was interrupted: its process ended';
  return status === 'running' && !host.isEditor ? 'This file was written' : null;
}

export function concealment({ concealed, host }: PageEnvironment): Notice | false {
  const text = host.isEditor
    ? 'Hidden details are concealed: their commands, test names and output.'
    : 'Hidden commands, test names and output are left out of this file.';
  return concealed && { tone: 'muted', icon: 'eye-closed', text };
}

/** Gives the notice if it applies to any profile. It names the profiles unless it applies to all of them. */
export function forProfiles(notice: Notice, profiles: Profile[], holds: (profile: Profile) => boolean): Notice | false {
  const names = profiles.filter(holds).map(({ name }) => name);
  if (names.length === 0) return false;
  return names.length === profiles.length
    ? notice
    : { ...notice, text: notice.text.replace(':', () => ` (${listSome(names)}):`) };
}
