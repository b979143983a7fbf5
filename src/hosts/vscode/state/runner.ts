import * as vscode from 'vscode';
import type { RunEvent } from '../../../core/event';
import type { Selection } from '../../../runs/engine/rerun';
import type { Host, RunRequest } from '../../../runs/engine/run-request';
import type { Run } from '../../../runs/trace/run';
import { hashValue } from '../../../support/disk/hash';
import { getOrCreate } from '../common/collections';
import { ObservableService } from '../common/service';
import { requireTrust } from '../common/trust';
import type { OpenBench } from './open-bench';
import type { Runs } from './runs';
import { saveBeforeRun } from './unsaved-files';

export interface RunOptions extends Selection {
  bench: OpenBench;
  /** The default comes from the settings. */
  trials?: number;
  /** The id of the run to continue. */
  resume?: string;
  /** Given by a caller that shows its own progress and Cancel. Without it, a notification shows them. */
  token?: vscode.CancellationToken;
}

/** A run of this window, from the moment that it is requested. */
export interface ActiveRun {
  options: RunOptions;
  /** Null until the engine has begun. */
  run: Run | null;
  /** Its listeners end with the run. */
  onEvent: vscode.Event<{ event: RunEvent; run: Run }>;
  finished: Promise<Run>;
  cancel: () => void;
  /** The run goes on with its other cases, and can be resumed for these. */
  cancelCases: (caseIds: string[]) => void;
  /** It has been cancelled as a whole, and is ending. */
  readonly isCancelled: boolean;
}

type Control = Pick<RunRequest, 'signal' | 'signalOfCase' | 'onEvent'>;

/** Starts and cancels this window's runs. `onDidChange` fires when one starts or ends. */
export class Runner extends ObservableService {
  private readonly started = this.own(new vscode.EventEmitter<ActiveRun>());
  /** Fires before the run's first event. */
  readonly onDidStartRun = this.started.event;
  private readonly underWay = new Set<ActiveRun>();

  constructor(
    private readonly runs: Runs,
    private readonly host: Host,
  ) {
    super();
  }

  get activeRuns(): ActiveRun[] {
    return [...this.underWay];
  }

  /** Resolves when the run has ended, also by cancelling. A second click joins the run of the first. */
  async run(options: RunOptions): Promise<Run> {
    requireTrust('Running a case');
    const same = this.findSame(options);
    if (same) return same.finished;
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    if (options.token?.isCancellationRequested) cancel();
    const cancellation = options.token?.onCancellationRequested(cancel);
    const events = new vscode.EventEmitter<{ event: RunEvent; run: Run }>();
    const ofCases = new Map<string, AbortController>();
    const ofCase = (id: string): AbortController => getOrCreate(ofCases, id, () => new AbortController());
    const cancelCases = (ids: string[]): void => {
      const isLeft = ({ id }: { id: string }): boolean => !ids.includes(id) && !ofCase(id).signal.aborted;
      if (!options.entries.some(isLeft)) cancel();
      for (const id of ids) ofCase(id).abort();
    };
    const onEvent = (event: RunEvent, run: Run): void => {
      activeRun.run = run;
      this.runs.publish(options.bench.root, run, event);
      events.fire({ event, run });
    };
    const control: Control = { signal: controller.signal, signalOfCase: (id) => ofCase(id).signal, onEvent };
    const finished = this.execute(options, control).finally(() => {
      cancellation?.dispose();
      this.underWay.delete(activeRun);
      if (activeRun.run) this.runs.release(options.bench.root, activeRun.run);
      events.dispose();
      this.changed.fire();
    });
    const activeRun: ActiveRun = {
      options,
      run: null,
      onEvent: events.event,
      finished,
      cancel,
      cancelCases,
      get isCancelled() {
        return controller.signal.aborted;
      },
    };
    this.underWay.add(activeRun);
    this.started.fire(activeRun);
    this.changed.fire();
    return finished;
  }

  /** The run under way that these options would start a second time. */
  findSame(options: RunOptions): ActiveRun | undefined {
    const identify = ({ entries, profiles, pairs, trials }: RunOptions): string =>
      hashValue([entries.map(({ id }) => id), profiles, pairs, trials]);
    const isSame = ({ options: other, run }: ActiveRun): boolean =>
      options.resume ? options.resume === (run?.id ?? other.resume) : identify(other) === identify(options);
    return this.activeRuns.find((each) => each.options.bench === options.bench && !each.isCancelled && isSame(each));
  }

  /** Undefined for a run that has ended, or that another process owns. */
  activeRunOf(run: Pick<Run, 'id'>): ActiveRun | undefined {
    return this.activeRuns.find((activeRun) => activeRun.run?.id === run.id);
  }

  /** Cancels every run, and waits for them to end. */
  async stop(): Promise<void> {
    for (const { cancel } of this.underWay) cancel();
    await Promise.allSettled(this.activeRuns.map(({ finished }) => finished));
  }

  private async execute(options: RunOptions, control: Control): Promise<Run> {
    const { entries, profiles, pairs, resume, trials } = options;
    // A run that was just cancelled holds its lock until it has ended.
    if (resume) await this.activeRunOf({ id: resume })?.finished.catch(() => null);
    const config = await options.bench.configToRun(entries, profiles);
    await saveBeforeRun(options.bench, entries);
    const [{ runCases }, bench] = await Promise.all([import('../../../runs/engine/run-cases'), options.bench.read()]);

    const settings = { ...config.settings, trials: trials ?? config.settings.trials };
    return runCases({ bench, entries, profiles, pairs, settings, resume, host: this.host, ...control });
  }
}
