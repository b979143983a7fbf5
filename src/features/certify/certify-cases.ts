import { setMaxListeners } from 'node:events';
import { version } from '../../../package.json';
import type { Bench, CaseEntry } from '../../bench/cases/bench';
import type { RunSettings } from '../../bench/settings/settings';
import { CERTIFICATE_VERSION, type Certificate, type CertifyOptions } from '../../core/certificate';
import { openBenchWorkspaces } from '../../runs/engine/bench-workspaces';
import { Capacity } from '../../runs/engine/capacity';
import type { Environment } from '../../core/workspace';
import { certifyCase, type Certified } from './certify-case';
import type { CertificateInputs } from './common/inputs';
import { examineCase } from './examine-case';
import { runCertificateChecks, type Evidence } from './run-checks';
import { turnsUnder } from './trials/turns';
import { AUTHORS_CODE } from '../../runs/engine/without-sandbox';

export type CertifyEvent =
  /** `planned` grows as the checks learn what they need. */
  | { kind: 'progressed'; caseId: string; done: number; planned: number }
  /** What is known before the case's certificate is finished. It is not stored. */
  | { kind: 'found'; soFar: Certificate }
  | ({ kind: 'certified' } & Certified)
  | { kind: 'warning_raised'; message: string };

export interface CertifyRequest {
  bench: Bench;
  entries: CaseEntry[];
  options: CertifyOptions;
  /** A warning of unfairness or a leak refuses the case. */
  strict?: boolean;
  force: boolean;
  settings: RunSettings;
  environment: Environment;
  /** Cancelling rejects. The certificates that were finished are stored. */
  signal: AbortSignal;
  onEvent?: (event: CertifyEvent) => void;
  progress?: (message: string) => void;
}

/** In the order of the entries. */
export async function certifyCases(request: CertifyRequest): Promise<Certified[]> {
  const { bench, entries, options, strict = false, force, settings, environment, progress, onEvent } = request;
  const failure = new AbortController();
  const signal = AbortSignal.any([request.signal, failure.signal]);
  setMaxListeners(0, signal);
  const warn = (message: string): void => onEvent?.({ kind: 'warning_raised', message });
  const workspaces = await openBenchWorkspaces(bench, settings, { environment, warn, progress }, AUTHORS_CODE);
  const { jobs, checks } = new Capacity({ ...settings, check_jobs: settings.check_jobs ?? settings.jobs }, []);
  const { inTurn, settled } = turnsUnder(checks);

  const runChecks = (inputs: CertificateInputs): Promise<Evidence> => {
    const { content, fingerprint, definition } = inputs;
    const [caseId, started] = [definition.task.id, Date.now()];
    const head = { version: CERTIFICATE_VERSION, casewright: version, case_id: caseId, certified: false, at: started };
    const terms = { content, fingerprint, options, sandbox: workspaces.isolation };
    return runCertificateChecks(inputs, options, {
      workspaces,
      signal,
      force,
      inTurn,
      onProgress: (done, planned) => onEvent?.({ kind: 'progressed', caseId, done, planned }),
      onFindings(evidence) {
        const duration_seconds = (Date.now() - started) / 1000;
        onEvent?.({ kind: 'found', soFar: { ...head, duration_seconds, ...terms, ...evidence } });
      },
    });
  };

  try {
    return await jobs.map(entries, async (entry) => {
      signal.throwIfAborted();
      const certified = await certifyCase({
        location: bench,
        entry,
        options,
        strict,
        force,
        sandbox: workspaces.isolation,
        examine: (inputs, known) => examineCase(inputs, known, workspaces, () => runChecks(inputs)),
      });
      onEvent?.({ kind: 'certified', ...certified });
      return certified;
    });
  } finally {
    failure.abort();
    await settled();
    await workspaces.close();
  }
}
