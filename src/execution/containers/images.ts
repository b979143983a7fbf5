import { mkdtemp } from 'node:fs/promises';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { EnvironmentError } from '../../core/errors';
import type { UsedImage } from '../../core/grade';
import { asText, asTexts, fieldsOf, parseJson } from '../../core/json';
import { asSentence, firstLine, formatSeconds } from '../../core/wording';
import { complaintOf, type CommandOutcome, type Environment } from '../../core/workspace';
import { withoutLogins } from '../../languages/api/credentials';
import { hashTree, hashValue } from '../../support/disk/hash';
import { writeTree } from '../../support/disk/write-tree';
import { callEngine, type Engine } from './engine';
import { inFull, type Recipe } from './recipe';

const FETCH_SECONDS = 3600;
const PROGRESS_MILLISECONDS = 5000;
const QUOTED_CHARACTERS = 700;
/** More than is quoted, so that an address is still whole when its password is taken out. */
const KEPT_CHARACTERS = 10_000;
const PROXIES = ['http_proxy', 'https_proxy', 'ftp_proxy', 'all_proxy', 'no_proxy'];
const SHORT_NAME_REMEDY =
  'Podman does not know the registry of a short name. Put unqualified-search-registries = ["docker.io"] in ~/.config/containers/registries.conf, or write the name in full, as in docker.io/library/golang.';

export interface Image extends UsedImage {
  /** Containers start from this, so that a tag that moves during a run changes nothing. */
  id: string;
  variables: Environment;
}

export interface ImageRequest {
  engine: Engine;
  recipe: Recipe;
  /** The build's context is written below it. */
  scratch: string;
  /** Whether a bench's Dockerfile gets the password of the user's proxy. */
  isTrusted: boolean;
  progress: (message: string) => void;
  signal: AbortSignal;
}

/** The engine's name for it. A build is named by its content, and so is made once. */
export function tagOf({ name, build }: Recipe): string {
  return build ? `localhost/casewright:${hashValue([build.dockerfile, hashTree(build.context)])}` : name;
}

/** Null where the engine does not have it. */
export async function findImage(engine: Engine, recipe: Recipe): Promise<Image | null> {
  const { exitCode, stdout } = await callEngine(engine, ['image', 'inspect', tagOf(recipe)]);
  const listed = parseJson(stdout);
  const { Id, RepoDigests, Config } = fieldsOf(Array.isArray(listed) ? listed[0] : null);
  const id = asText(Id)?.replace(/^sha256:/, '');
  if (exitCode !== 0 || !id) return null;
  const published = recipe.build ? undefined : asTexts(RepoDigests)[0]?.split('@')[1];
  const pairs = asTexts(fieldsOf(Config).Env).map((pair) => pair.split(/=(.*)/s, 2) as [string, string]);
  return { name: recipe.name, digest: published ?? `sha256:${id}`, id, variables: Object.fromEntries(pairs) };
}

/** Builds or pulls it. */
export async function fetchImage(request: ImageRequest): Promise<Image> {
  const { engine, recipe, progress, signal } = request;
  const { name, build } = recipe;
  const subject = !build ? `the image ${name}` : build.isBenchs ? `the image of ${name}` : 'the default image';
  const title = `${build ? 'Building' : 'Pulling'} ${subject}`;
  progress(`${title}. This is done once.`);
  const args = build ? await buildArguments(request, build) : ['pull', inFull(name)];
  // A step's own complaint may be on either stream.
  let tail = '';
  const onOutput = (_: string, text: string): void => void (tail = (tail + text).slice(-KEPT_CHARACTERS));
  const started = performance.now();
  const tell = (): void =>
    progress(
      `${title}, ${formatSeconds(Math.round((performance.now() - started) / 1000))}: ${firstLine(linesOf(tail).at(-1) ?? 'waiting')}`,
    );
  const timer = setInterval(tell, PROGRESS_MILLISECONDS);
  const terms = { timeoutSeconds: FETCH_SECONDS, signal, onOutput, watchdog: true };
  const outcome = await callEngine(engine, args, terms).finally(() => clearInterval(timer));
  const image = outcome.exitCode === 0 && (await findImage(engine, recipe));
  if (image) return image;
  const cause = lastWords(tail, outcome);
  throw new EnvironmentError(`Cannot ${build ? 'build' : 'pull'} ${subject}: ${cause}`, remedyFor(recipe, outcome));
}

function remedyFor({ build }: Recipe, { stderr }: CommandOutcome): string {
  if (!build) return 'Check x-casewright.image, your network and your login to the registry.';
  if (stderr.includes('short-name')) return SHORT_NAME_REMEDY;
  const first = build.isBenchs ? 'the Dockerfile, ' : '';
  return `Check ${first}your network and your login to the registry, or name an image under x-casewright.image.`;
}

async function buildArguments(
  { engine, recipe, scratch, isTrusted }: ImageRequest,
  { dockerfile, context, isBenchs }: NonNullable<Recipe['build']>,
): Promise<string[]> {
  const folder = await mkdtemp(path.join(scratch, 'image-'));
  await writeTree(folder, context);
  return [
    ...['build', '--force-rm', '--network', 'host', '--tag', tagOf(recipe), '--file', path.join(folder, dockerfile)],
    // Podman's own format ignores SHELL.
    ...(engine.kind === 'podman' ? ['--format', 'docker'] : []),
    ...proxyArguments(engine, isTrusted || !isBenchs),
    folder,
  ];
}

/** Left alone, Podman hands a build the environment's proxies and Docker those of ~/.docker/config.json, with passwords. */
export function proxyArguments(
  { kind, environment }: Pick<Engine, 'kind' | 'environment'>,
  getsPasswords: boolean,
): string[] {
  if (getsPasswords && kind === 'podman') return [];
  const values = PROXIES.flatMap((lower) => {
    const names = [lower, lower.toUpperCase()];
    // The client reads a bare name from its environment, so that no password shows in the list of processes.
    if (getsPasswords || lower === 'no_proxy') return names.filter((name) => environment[name]);
    // An empty value displaces that of Docker's file. It would also switch off the other spelling, so both get one.
    const either = names.map((name) => environment[name]).find(Boolean) ?? '';
    return names.map((name) => `${name}=${withoutLogins(environment[name] || either)}`);
  });
  return [...(kind === 'podman' ? ['--http-proxy=false'] : []), ...values.flatMap((value) => ['--build-arg', value])];
}

/** Without those that have an arrow, which give only the id of a layer. */
function linesOf(output: string): string[] {
  return withoutLogins(stripVTControlCharacters(output))
    .split(/[\r\n]+/)
    .map((line) => line.replace(/[\s\p{Cc}]+/gu, ' ').trim())
    .filter((line) => line && !/^-+> /.test(line));
}

/** An engine names the cause last, after its retries and the steps that went well. */
function lastWords(output: string, outcome: CommandOutcome): string {
  const lines = linesOf(output);
  const step = Math.max(
    0,
    lines.findLastIndex((line) => /^step \d+\/\d+/i.test(line)),
  );
  const words = lines.slice(step).join(' ').slice(-QUOTED_CHARACTERS);
  return words && !outcome.timedOut ? asSentence(words) : complaintOf(outcome);
}
