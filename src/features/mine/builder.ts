import type { BenchLocation } from '../../bench/cases/bench';
import type { RunSettings } from '../../bench/settings/settings';
import type { CertifyOptions } from '../../core/certificate';
import type { Environment } from '../../core/workspace';
import { openBenchWorkspaces } from '../../runs/engine/bench-workspaces';
import { Capacity } from '../../runs/engine/capacity';
import { AUTHORS_CODE } from '../../runs/engine/without-sandbox';
import type { CommitStates } from '../authoring/commit/read-commit';
import type { CaseCertification } from '../certify/certify-case';
import { examineCase } from '../certify/examine-case';
import { runCertificateChecks } from '../certify/run-checks';
import { turnsUnder } from '../certify/trials/turns';
import { buildCase, type BuildOptions, type Built } from './build-case';
import { SharedVersions } from './shared-versions';

/** Runs a repository's code for mining: on this machine, or behind a queue. */
export interface Builder {
  /** How many candidates to have under way. */
  jobs: number;
  build(states: CommitStates, options: BuildOptions, onStep: (step: string) => void): Promise<Built>;
  examine: CaseCertification['examine'];
  /** Call it once the signal has aborted, or all is done. */
  close(): Promise<void>;
}

export interface BuilderRequest {
  location: BenchLocation;
  options: CertifyOptions;
  settings: RunSettings;
  environment: Environment;
  signal: AbortSignal;
  warn: (message: string) => void;
  progress?: (message: string) => void;
}

export async function openLocalBuilder(request: BuilderRequest): Promise<Builder> {
  const { location, options, settings, signal } = request;
  const workspaces = await openBenchWorkspaces(location, settings, request, AUTHORS_CODE);
  const { checks } = new Capacity({ ...settings, check_jobs: settings.check_jobs ?? settings.jobs }, []);
  const versions = new SharedVersions();
  const { inTurn, settled } = turnsUnder(checks);
  return {
    jobs: checks.concurrency,
    build: (states, given, onStep) => inTurn(() => buildCase(states, given, { workspaces, versions, signal, onStep })),
    examine: (inputs, known) =>
      examineCase(inputs, known, workspaces, () =>
        runCertificateChecks(inputs, options, { workspaces, signal, force: false, inTurn }),
      ),
    async close() {
      await settled();
      await workspaces.close();
    },
  };
}
