import path from 'node:path';
import type { CaseImage } from '../../core/case';
import { EnvironmentError } from '../../core/errors';
import type { Isolation } from '../../core/grade';
import type { WorkspaceContents, WorkspaceOptions } from '../../core/workspace';
import { ContainerSandbox } from '../containers/container-sandbox';
import { findEngine, findEngineUnasked, type Engine } from '../containers/engine';
import { fetchImage, findImage, tagOf, type Image } from '../containers/images';
import { recipeOf, type Recipe } from '../containers/recipe';
import { DependencyCache } from '../dependencies/dependency-cache';
import { chooseSandbox } from '../sandbox/choose-sandbox';
import { imageEnvironment, withPlainNames } from '../sandbox/environment';
import type { NoSandbox } from '../sandbox/find-sandbox';
import { hostViewOf } from '../sandbox/host-view';
import type { Sandbox } from '../sandbox/sandbox';
import { inspectMachine, isInTmp, type HostMachine } from '../scratch/machine';

type Subject = Pick<WorkspaceContents, 'fixture' | 'use' | 'withheld'>;

const SWITCHED_OFF: NoSandbox = { reason: 'The sandbox is off.', remedy: 'Pass `--sandbox container`.' };

/** Decides where a case runs: on the host's toolchains, or in an image. Each image is a machine with its own caches. */
export class Machines {
  private readonly own: DependencyCache | null;
  private readonly found = new Map<string, Promise<Image | null>>();
  private readonly fetched = new Map<string, Promise<Image>>();
  private readonly inImages = new Map<string, DependencyCache>();
  private engine: Promise<Engine | NoSandbox> | undefined;
  private hasWarned = false;

  private constructor(
    readonly host: HostMachine,
    usual: Sandbox | Engine,
    private readonly options: WorkspaceOptions,
    private readonly closing: AbortSignal,
  ) {
    this.own = 'isolation' in usual ? new DependencyCache({ ...host, sandbox: usual }, closing) : null;
    if ('program' in usual) this.engine = Promise.resolve(usual);
  }

  static async open(options: WorkspaceOptions, closing: AbortSignal): Promise<Machines> {
    const usual = await chooseUsual(options);
    return new Machines(await inspectMachine(options), usual, options, closing);
  }

  /** For a case that names no image. */
  get isolation(): Isolation {
    return this.own?.machine.sandbox.isolation ?? 'container';
  }

  /** Builds or pulls the image, where the engine lacks it. */
  async provide(subject: Subject): Promise<DependencyCache> {
    const plan = await this.planFor(subject);
    if (plan instanceof DependencyCache) return plan;
    const { progress = (): void => undefined } = this.options;
    const { runFolder: scratch, trustsScripts } = this.host;
    const fetch = async (): Promise<Image> =>
      (await this.find(plan)) ??
      fetchImage({ ...plan, scratch, isTrusted: trustsScripts([]), progress, signal: this.closing });
    return this.inImage(plan.engine, await once(this.fetched, tagOf(plan.recipe), fetch), subject.use?.image);
  }

  /** Null where the image would have to be built or pulled. */
  async existing(subject: Subject): Promise<DependencyCache | null> {
    const plan = await this.planFor(subject);
    if (plan instanceof DependencyCache) return plan;
    const image = await (this.fetched.get(tagOf(plan.recipe)) ?? this.find(plan));
    return image && this.inImage(plan.engine, image, subject.use?.image);
  }

  async settled(): Promise<void> {
    await Promise.allSettled([...this.found.values(), ...this.fetched.values()]);
    await Promise.all([this.own?.settled(), ...[...this.inImages.values()].map((each) => each.settled())]);
  }

  private find({ engine, recipe }: { engine: Engine; recipe: Recipe }): Promise<Image | null> {
    return once(this.found, tagOf(recipe), () => findImage(engine, recipe));
  }

  private async planFor(subject: Subject): Promise<DependencyCache | { engine: Engine; recipe: Recipe }> {
    const named = subject.use?.image;
    if (this.own && !named) return this.own;
    const { sandbox, trustsImages } = this.options;
    const engine = await (this.engine ??=
      sandbox === 'off' ? Promise.resolve(SWITCHED_OFF) : findEngineUnasked(this.host.host));
    if (this.own && named?.optional && ('reason' in engine || !trustsImages)) {
      const why = 'reason' in engine ? engine.reason : 'Approve images with `casewright trust`, or pass --trust-bench.';
      if (!this.hasWarned) this.options.warn(`Cases run with this machine's tools in place of their image. ${why}`);
      this.hasWarned = true;
      return this.own;
    }
    if ('reason' in engine) throw new EnvironmentError(`The case needs its image. ${engine.reason}`, engine.remedy);
    if (named && !trustsImages)
      throw new EnvironmentError(
        'The case names an image, and so could read any image that you have or can pull.',
        'Approve that with `casewright trust`, or pass --trust-bench.',
      );
    return { engine, recipe: recipeOf({ fixture: subject.withheld?.whole ?? subject.fixture, use: subject.use }) };
  }

  private inImage(engine: Engine, image: Image, { workdir, path: programs }: CaseImage = {}): DependencyCache {
    return once(this.inImages, JSON.stringify([image.id, image.name, workdir, programs]), () => {
      const { host } = this;
      const view = hostViewOf(host, []);
      const machine = {
        ...host,
        sandbox: new ContainerSandbox(engine, image.id, host.runFolder),
        image: { name: image.name, digest: image.digest, workdir },
        allowed: imageEnvironment(image, engine.isRootless, programs),
        // What was built in one image need not run in another.
        cache: path.join(host.cache, 'images', image.id),
        view,
        isAreaInTmp: isInTmp(host.area, view),
      };
      return new DependencyCache(machine, this.closing);
    });
  }
}

async function chooseUsual(options: WorkspaceOptions): Promise<Sandbox | Engine> {
  const host = withPlainNames(options.environment);
  if (options.sandbox === 'container') {
    const engine = await findEngine(host);
    if ('program' in engine) return engine;
    throw new EnvironmentError(`No container can be started. ${engine.reason}`, engine.remedy);
  }
  return chooseSandbox(host, options).catch(async (error: unknown) => {
    const engine = error instanceof EnvironmentError && options.sandbox !== 'off' && (await findEngineUnasked(host));
    if (engine && 'program' in engine) return engine;
    throw error;
  });
}

/** A failure is kept too, so that a hundred cases do not each wait for a dead registry. */
function once<T>(known: Map<string, T>, key: string, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
