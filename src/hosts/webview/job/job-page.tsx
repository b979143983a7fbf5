import type { VNode } from 'preact';
import { hiddenCommandsOf, type Task } from '../../../core/case';
import { lacksAnswerKey } from '../../../core/gate';
import { hasFixedAnswer, isAuthorsAnswer, isScripted, labelOf, type Profile } from '../../../core/profile';
import { count, firstLine } from '../../../core/wording';
import { stateOf, type JobPage } from '../../../features/report/protocol';
import { explainJob } from '../../../runs/results/explain';
import { limitNotes, networkNotes, promptNotes } from '../../../runs/results/agent-notes';
import { standingAttempt, type Job } from '../../../runs/trace/run';
import { usePageEnvironment, type PageEnvironment } from '../common/context';
import { formatTime } from '../common/format';
import { JOB_STYLES, staleStyle, stoppedStyle } from '../common/status-styles';
import { Disclosure } from '../components/disclosure';
import { Badge, Icon, ProfileName } from '../components/labels';
import { Definitions, Hero, Notices, PageHeader, Section, type Notice } from '../components/layout';
import { EditorAction, PageLink, SourceLink, TestsAction } from '../components/links';
import {
  concealment,
  describeEnding,
  inImage,
  LENIENT,
  NO_SANDBOX,
  SCRIPTED,
  staleness,
  warning,
} from '../components/notices';
import { AttemptItem } from './attempt';
import { Expense } from './expense';
import { Findings, GateTiles } from './gates';

const TASK_KEYS = ['user_request', 'constraints', 'allowed_paths', 'forbidden_paths', 'protected_paths'] as const;

export function JobPageView(page: JobPage): VNode {
  const { run, job } = page;
  const environment = usePageEnvironment();
  const standing = standingAttempt(job);
  const repairs = job.setup?.maxRepairAttempts ?? 0;
  const isLive = stateOf(job, run.status) === 'running' && environment.host.isEditor;
  return (
    <>
      <JobHeader {...page} />
      <JobHero {...page} />
      <FollowUpNotice job={job} />
      <Notices notices={[isStale(page) && staleness(), ...run.warnings.map(warning), ...noticesOf(job, environment)]} />
      {standing && (
        <Section title="Gates" aside={job.attempts.length > 1 && `of attempt ${standing.number}`}>
          <GateTiles attempt={standing} task={job.setup?.definition.task} />
          <Findings attempt={standing} />
        </Section>
      )}
      {job.attempts.length > 0 && (
        <>
          <Section
            title="Attempts"
            aside={repairs > 0 && `${job.attempts.length - 1} of ${count(repairs, 'repair')} used`}
          >
            <ol class="timeline">
              {job.attempts.map((attempt) => (
                <AttemptItem key={attempt.number} job={job} attempt={attempt} isLive={isLive && !attempt.ruling} />
              ))}
            </ol>
          </Section>
          <Expense job={job} />
        </>
      )}
      {job.setup && <TaskSection task={job.setup.definition.task} profile={job.profile} />}
    </>
  );
}

function isStale({ run, job }: JobPage): boolean {
  return run.staleJobs.includes(job.index);
}

function JobHeader({ run, job }: JobPage): VNode {
  const back = run.jobCount > 1 && (
    <PageLink route={{ kind: 'run', runId: run.id }}>
      <Icon name="arrow-left" /> All {count(run.jobCount, 'result')} of this run
    </PageLink>
  );
  const title = (
    <SourceLink quiet place={{ kind: 'case', key: ['id'] }} title={`Open in ${job.case.file}`}>
      {job.case.id}
    </SourceLink>
  );
  const actions = (
    <>
      <EditorAction
        icon="go-to-file"
        label="Open the case"
        message={{ kind: 'reveal', place: { kind: 'case', key: ['id'] } }}
      />
      <TestsAction caseId={job.case.id} />
      <FollowUpAction job={job} />
      <EditorAction icon="export" label="Save as HTML…" message={{ kind: 'save_html' }} />
    </>
  );
  return (
    <PageHeader above={back} title={title} actions={actions}>
      <ProfileName profile={job.profile} />
      {labelOf(job.profile)}
      {job.case.track}
      {job.setup?.definition.task.difficulty}
      {run.trials > 1 && `trial ${job.trial} of ${run.trials}`}
      <span title={`Run ${run.id}`}>{formatTime(job.startedAt ?? run.startedAt)}</span>
    </PageHeader>
  );
}

function JobHero(page: JobPage): VNode {
  const { run, job } = page;
  const ending = describeEnding(run, usePageEnvironment());
  if (job.status !== 'finished' && ending) {
    const sentence = `${ending} before this case ${job.status === 'queued' ? 'began' : 'finished'}, so it has no verdict.`;
    return <Hero statusStyle={stoppedStyle(run.status)} sentence={sentence} />;
  }
  const tags = (job.status === 'finished' && standingAttempt(job)?.ruling.failure_tags) || [];
  const style = JOB_STYLES[stateOf(job, run.status)];
  return (
    <Hero statusStyle={isStale(page) ? staleStyle(style) : style} sentence={explainJob(job)}>
      {tags.length > 0 && (
        <p class="badges wrap">
          {tags.map((tag) => (
            <Badge icon="tag">{tag}</Badge>
          ))}
        </p>
      )}
    </Hero>
  );
}

function noticesOf(job: Job, environment: PageEnvironment): (Notice | false)[] {
  const ruling = standingAttempt(job)?.ruling;
  const lacksKey = ruling !== undefined && lacksAnswerKey(ruling.gates);
  const key = job.setup?.definition.key;
  const hasHidden = key !== undefined && hiddenCommandsOf(key).length > 0;
  return [
    isScripted(job.profile) && SCRIPTED,
    lacksKey && {
      tone: 'info',
      icon: 'lock',
      text: 'Answer key not available: the checks that need it did not run, so this result counts only towards the visible pass rate.',
    },
    ruling?.sandbox === 'none' && NO_SANDBOX,
    !!ruling?.image && inImage(ruling.image),
    ...promptNotes(job).map(warning),
    ...limitNotes(job).map(warning),
    ...networkNotes(job).map((text): Notice => ({ tone: 'warn', icon: 'globe', text })),
    job.profile.settings.lenient && LENIENT,
    ...(ruling?.notes ?? []).map((text): Notice => ({ tone: 'muted', icon: 'info', text })),
    hasHidden && !lacksKey && concealment(environment),
    environment.concealed &&
      isAuthorsAnswer(job.profile) && {
        tone: 'muted',
        icon: 'eye-closed',
        text: 'The reference solution is part of the answer key, so only its paths are shown.',
      },
  ];
}

function FollowUpAction({ job }: { job: Job }): VNode | null {
  if (job.status !== 'finished' || !standingAttempt(job) || hasFixedAnswer(job.profile)) return null;
  return <EditorAction icon="comment-discussion" label="Follow up with a hint…" message={{ kind: 'follow_up' }} />;
}

/** The HTML file holds one run, so only the editor can link to the other. */
function FollowUpNotice({ job: { profile } }: { job: Job }): VNode | null {
  const { host } = usePageEnvironment();
  if (!profile.follow_up) return null;
  const { run_id: runId, job, hint } = profile.follow_up;
  return (
    <ul class="notices">
      <li class="tone-info">
        <Icon name="comment-discussion" />
        <span>
          This follows up{' '}
          {host.isEditor ? (
            <PageLink route={{ kind: 'job', runId, job }}>an earlier result</PageLink>
          ) : (
            `the run ${runId}`
          )}
          , so it counts in no rate. The hint: <q>{hint}</q>
        </span>
      </li>
    </ul>
  );
}

/** The case and the settings as they were when the job ran. */
function TaskSection({ task, profile }: { task: Task; profile: Profile }): VNode {
  const keys = TASK_KEYS.filter((key) => task[key].length > 0);
  const link = (key: string): VNode => <SourceLink place={{ kind: 'case', key: [key] }}>{key}</SourceLink>;
  const all = Object.entries({ model: profile.model, driver: profile.driver, ...profile.settings });
  const settings = all.filter(([, value]) => value !== null);
  return (
    <Section title="As it ran">
      <div class="parts divided box">
        <Disclosure name="task" title="Case" summary={firstLine(task.user_request)}>
          <Definitions variant="fields" items={keys.map((key) => [link(key), [task[key]].flat().join('\n').trim()])} />
        </Disclosure>
        <Disclosure name="settings" title="Settings" summary={profile.name}>
          <Definitions variant="fields" items={settings.map(([name, value]) => [name, String(value)])} />
        </Disclosure>
      </div>
    </Section>
  );
}
