import * as vscode from 'vscode';
import {
  describeStatus,
  explainCertificate,
  tallyCertificates,
  type Certificate,
  type CertifyOptions,
} from '../../../../core/certificate';
import { count } from '../../../../core/wording';
import type { CertifyEvent } from '../../../../features/certify/certify-cases';
import { Service } from '../../common/service';
import { requireTrust } from '../../common/trust';
import { targetOf, type CaseTarget, type SelectedCases } from '../../state/case-selection';
import { isStrict } from '../../state/certificates';
import { certifyOptionsOf } from '../../state/certify-options';
import type { OpenBench } from '../../state/open-bench';
import type { Services } from '../../state/services';
import { saveBeforeRun } from '../../state/unsaved-files';
import { showInfo, showWarning, withCancellableProgress, type Progress } from '../../ui/dialogs';

interface CertifyJob {
  target: CaseTarget;
  controller: AbortController;
  finished: Promise<unknown>;
}

interface Terms {
  force: boolean;
  /** By default, those of the editor's settings. */
  options?: CertifyOptions;
}

/** Certifies cases for this window, under a notification with Cancel. */
export class Certifier extends Service {
  private readonly jobs = new Set<CertifyJob>();

  constructor(private readonly services: Services) {
    super();
    this.own({ dispose: () => this.jobs.forEach(({ controller }) => controller.abort()) });
  }

  async certify(cases: SelectedCases, { force }: { force: boolean }): Promise<void> {
    const certificates = await this.start(cases, { force });
    this.services.boundary.background(() => announce(cases.bench, certificates));
  }

  /**
   * Certifies a case again after a waiver or a test was added, with the options of its last certificate, so that only
   * the addition can change the verdict. An earlier job for that case alone is cancelled.
   */
  async renew(bench: OpenBench, caseId: string): Promise<void> {
    if (!vscode.workspace.isTrusted) return;
    const outdated = this.jobsOf({ root: bench.root, caseIds: [caseId] });
    for (const { target, controller } of outdated) if (target.caseIds.length === 1) controller.abort();
    await Promise.allSettled(outdated.map(({ finished }) => finished));
    const entry = await bench.entry(caseId);
    if (!entry) return;
    const last = await this.services.certificates.of(bench, entry);
    const options = last && !last.unverified ? last.certificate.options : undefined;
    await this.start({ bench, entries: [entry] }, { force: false, options });
  }

  cancel(target: CaseTarget): void {
    for (const { controller } of this.jobsOf(target)) controller.abort();
  }

  private jobsOf({ root, caseIds }: CaseTarget): CertifyJob[] {
    return [...this.jobs].filter(
      ({ target }) => target.root === root && target.caseIds.some((id) => caseIds.includes(id)),
    );
  }

  private async start({ bench, entries: asked }: SelectedCases, terms: Terms): Promise<Certificate[]> {
    requireTrust('Certifying a case');
    const { certificates } = this.services;
    const entries = asked.filter(({ id }) => !certificates.isUnderWay(bench, id));
    if (entries.length === 0) return [];
    const [target, controller] = [targetOf(bench, entries), new AbortController()];
    const waiting = new Map(entries.map((entry) => [entry.id, entry]));
    const onDone = (id: string): void => {
      const entry = waiting.get(id);
      if (entry && waiting.delete(id)) certificates.setUnderWay(bench, [entry], false);
    };
    const title = `Certifying ${entries.length === 1 ? target.caseIds.join('') : count(entries.length, 'case')}`;
    certificates.setUnderWay(bench, entries, true);
    const finished = withCancellableProgress(title, (cancelled, progress) => {
      const signal = AbortSignal.any([cancelled, controller.signal]);
      const follow = followProgress(progress, entries.length, onDone);
      return this.execute({ bench, entries }, terms, signal, (event) =>
        event.kind === 'found' ? certificates.setFindings(bench, event.soFar) : follow(event),
      );
    }).finally(() => {
      this.jobs.delete(job);
      certificates.setUnderWay(bench, [...waiting.values()], false);
    });
    const job = { target, controller, finished };
    this.jobs.add(job);
    return finished;
  }

  private async execute(
    { bench, entries }: SelectedCases,
    { force, options: given }: Terms,
    signal: AbortSignal,
    onEvent: (event: CertifyEvent) => void,
  ): Promise<Certificate[]> {
    const { settings, solveSettings } = await bench.configToRun(entries);
    await saveBeforeRun(bench, entries);
    const { certifyCases } = await import('../../../../features/certify/certify-cases');
    const read = await bench.read();
    const { environment, progress } = this.services.host;
    const options = { ...(given ?? certifyOptionsOf(bench)), max_context_chars: solveSettings.max_context_chars };
    const strict = isStrict(bench);
    const request = { bench: read, entries, options, strict, force, settings, environment, signal, onEvent, progress };
    return (await certifyCases(request)).map(({ certificate }) => certificate);
  }
}

function followProgress(
  progress: Progress,
  total: number,
  onDone: (id: string) => void,
): (event: CertifyEvent) => void {
  let done = 0;
  return (event) => {
    if (event.kind === 'warning_raised') showWarning(event.message);
    if (event.kind === 'progressed' && total === 1)
      progress.report({ message: `${count(event.done, 'grading')} done` });
    if (event.kind !== 'certified') return;
    onDone(event.certificate.case_id);
    progress.report({ message: `${++done} of ${total} done`, increment: 100 / total });
  };
}

/** Opens the certificate of a single case. For several, a notification sums them up and links to the refused ones. */
async function announce({ root }: OpenBench, certificates: Certificate[]): Promise<void> {
  const [first, ...others] = certificates;
  if (!first) return;
  const uncertified = certificates.filter(({ certified }) => !certified);
  const open = (some: Certificate[]): Thenable<unknown> =>
    vscode.commands.executeCommand('casewright.openCertificate', { root, caseIds: some.map(({ case_id }) => case_id) });
  if (others.length === 0 && vscode.workspace.getConfiguration('casewright').get('openReportOnRun', true))
    return void (await open(certificates));
  const message =
    others.length === 0
      ? `${first.case_id} is ${describeStatus(first)}. ${explainCertificate(first)}`
      : tallyCertificates(certificates);
  if (uncertified.length === 0) showInfo(message);
  else showWarning(message, { 'See Why': () => open(uncertified) });
}
