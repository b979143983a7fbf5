import type { Tier } from '../../core/check';
import type { FileTree } from '../../core/files';
import { KILLED, type Workspace } from '../../core/workspace';
import { useOfChecks } from '../../languages/lookup';
import type { Evidence, Step } from '../common/evidence';
import type { GradeRequest } from '../common/request';
import { languagesOf, withKey } from '../common/trees';
import { observe, type Observation } from './observe';
import { EXHAUSTED } from './symptoms';
import { alone, inTurn } from './turns';

export type Seen = Observation & Evidence;

/** Runs a case's commands in order on one set of files, in a workspace that is made when a command first needs it. */
export class Stage {
  private opening: Promise<{ workspace: Workspace; files: FileTree }> | undefined;
  private seen: Seen[] = [];
  private awaited = new Map<Tier, Set<string>>();

  constructor(
    private readonly request: GradeRequest,
    private readonly files: FileTree,
    private readonly seesKey: boolean,
  ) {}

  /** What the last step does. Earlier ones that have not run here run first, since it may need what they leave. */
  async run(steps: Step[]): Promise<Seen> {
    for (const step of steps.slice(this.seen.length))
      this.seen.push(await inTurn(() => this.observe(step), this.request.signal));
    return this.seen[steps.length - 1] as Seen;
  }

  /** The same, but a run that a suspended, busy or full machine may have spoiled is repeated once, alone and afresh. */
  async runSurely(steps: Step[]): Promise<Seen> {
    const isNew = this.seen.length < steps.length;
    const first = await this.run(steps);
    const isInDoubt =
      first.exitCode === null || first.exitCode === KILLED || first.symptoms.some(({ remedy }) => remedy === EXHAUSTED);
    if (!isNew || !isInDoubt || first.limit || this.request.stopAtFirstFailure || this.request.runsOnce) return first;
    // An earlier command that ran out of time has had its second run.
    const earlier = this.seen.slice(0, -1);
    await this.dispose();
    return alone(async () => {
      for (const [index, step] of steps.entries()) {
        const before = earlier[index];
        this.seen.push(before?.exitCode === null ? before : await this.observe(step));
      }
      return this.seen.at(-1) as Seen;
    }, this.request.signal);
  }

  async workspace(): Promise<Workspace> {
    return (await (this.opening ??= this.open())).workspace;
  }

  async dispose(): Promise<void> {
    // Whoever asked for the workspace has heard why it did not open.
    const opened = await this.opening?.catch(() => null);
    [this.opening, this.seen, this.awaited] = [undefined, [], new Map<Tier, Set<string>>()];
    await opened?.workspace.dispose();
  }

  private async observe(step: Step): Promise<Seen> {
    const { request } = this;
    const { tier, endsTier } = step;
    const awaited = this.awaited.get(tier) ?? new Set(request.definition.key.expect_output?.[tier]);
    this.awaited.set(tier, awaited);
    const observation = await observe(step, { ...(await (this.opening ??= this.open())), request, awaited });
    return { ...observation, missingOutput: endsTier ? [...awaited] : [] };
  }

  private async open(): Promise<{ workspace: Workspace; files: FileTree }> {
    const { workspaces, fixture, definition, signal } = this.request;
    const { task } = definition;
    let { files } = this;
    if (this.seesKey) {
      for (const language of languagesOf(fixture, task))
        files = (await language.fitToHiddenTests?.(fixture, files)) ?? files;
      files = withKey(fixture, files);
    }
    const use = useOfChecks(definition);
    return {
      workspace: await workspaces.open({ fixture, setupCommands: task.setup_commands, use, files }, signal),
      files,
    };
  }
}
