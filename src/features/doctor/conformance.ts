import type { Task } from '../../core/case';
import type { Reply } from '../../core/conversation';
import { textFile, textOf } from '../../core/files';
import { collectChecks, type HealthCheck, type HealthFinding } from '../../core/health';
import type { Profile } from '../../core/profile';
import type { Submission } from '../../core/submission';
import { count, firstLine, formatCost, formatSeconds, listSome } from '../../core/wording';
import { fixtureOfFiles } from '../../support/disk/fixture';
import { openDriver } from '../../solving/profiles/open-driver';
import { openBenchWorkspaces } from '../../runs/engine/bench-workspaces';
import { openModel } from '../../solving/profiles/open-model';
import type { DoctorRequest } from './request';
import { permissionFor } from '../../runs/engine/without-sandbox';

const FILE = 'status.txt';
const fixture = fixtureOfFiles(new Map([[FILE, textFile('waiting\n')]]));

/** Any model can solve it, and it needs no toolchain: what fails is the profile. */
const task: Task = {
  id: 'doctor-001',
  track: 'doctor',
  language: null,
  difficulty: 'easy',
  task_type: null,
  user_request: `In ${FILE}, replace the word "waiting" with "ready".`,
  constraints: [],
  allowed_paths: [FILE],
  forbidden_paths: [],
  protected_paths: [],
  solution_paths: [FILE],
  commands: [],
  setup_commands: [],
  timeout_seconds: 1,
  knowledge_seed: [],
  cognitive_recall: false,
};

/** Puts a tiny case to a command-line agent or an adapter, just as a run would. */
export function checkConformance(profile: Profile, request: DoctorRequest): Promise<HealthCheck[]> {
  return collectChecks(`Profile ${profile.name}`, tryCase(profile, request));
}

async function tryCase(profile: Profile, { bench, config, host, signal }: DoctorRequest): Promise<HealthFinding[]> {
  // The check of the sandbox says all that these warnings would.
  const warn = (): void => undefined;
  const permission = permissionFor([profile], host.sandboxConsent);
  const workspaces = await openBenchWorkspaces(bench, config.settings, { ...host, warn }, permission);
  try {
    const driver = await openDriver(profile, {
      workspaces,
      host,
      openModel: (wanted) => openModel(wanted, host),
      solutionOf: () => null,
    });
    const replies: Reply[] = [];
    const { submission } = await driver.solve({
      task,
      fixture,
      repair: null,
      emit: (event) => event.kind === 'reply_finished' && replies.push(event.reply),
      signal,
    });
    return replies.flatMap((reply) => [judgeEdit(submission, reply), ...judgeTidiness(submission), judgeUsage(reply)]);
  } finally {
    await workspaces.close();
  }
}

function judgeEdit(
  { changes, apply_error }: Submission,
  { text, truncated, duration_seconds = 0 }: Reply,
): HealthFinding {
  const took = formatSeconds(duration_seconds);
  if (apply_error) return { status: 'problem', detail: apply_error.message, remedy: null };
  if (truncated) {
    const remedy = 'Give it the flags for one unattended turn, or raise generation_timeout_seconds.';
    return { status: 'problem', detail: `It had not finished a one-word edit after ${took}.`, remedy };
  }
  if (textOf(changes.find(({ path }) => path === FILE)?.after)?.trim() === 'ready') {
    return { status: 'ok', detail: `It read the task, made the edit and ended, in ${took}.`, remedy: null };
  }
  const lastWords = firstLine(text.trim().split('\n').at(-1) ?? '');
  return {
    status: 'problem',
    detail: `It ended without making the one-word edit that it was asked for.${lastWords && ` It said: ${lastWords}`}`,
    remedy: 'It must read the task from standard input, and edit the current folder without asking.',
  };
}

function judgeTidiness({ changes }: Submission): HealthFinding[] {
  const strays = changes.map(({ path }) => path).filter((path) => path !== FILE);
  if (strays.length === 0) return [];
  const detail = `It also left ${listSome(strays)}, which would fail a case's scope.`;
  return [{ status: 'problem', detail, remedy: 'Have it keep its own files in $HOME.' }];
}

function judgeUsage({ usage: { prompt_tokens, completion_tokens, cost_usd } }: Reply): HealthFinding {
  const tokens = prompt_tokens === null ? [] : [count(prompt_tokens + (completion_tokens ?? 0), 'token')];
  const reported = [...tokens, ...(cost_usd === null ? [] : [formatCost(cost_usd)])];
  const detail =
    reported.length > 0 ? `It used ${listSome(reported)}.` : 'It reports no usage, so its cost is unknown.';
  return { status: 'ok', detail, remedy: null };
}
