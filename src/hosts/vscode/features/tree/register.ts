import * as vscode from 'vscode';
import type { Case } from '../../../../core/case';
import { count, listSome } from '../../../../core/wording';
import { hostCommands, missingPrograms } from '../../../../execution/workspaces/missing-programs';
import { getOrCreate, mapInSlices } from '../../common/collections';
import type { Services } from '../../state/services';
import { RowTree, type Row } from '../../ui/tree-rows';
import { readCaseState } from './case-contents';
import { CaseFilter } from './filter';
import { benchRow, brokenFileRows, trackRows } from './track-rows';

/** Why the view is empty. It is the context key `casewright.tracks`, on which the welcome content depends. */
type ViewState = 'noBench' | 'noCases' | 'noMatch' | 'filled';

export function register(services: Services): void {
  const { context, boundary, benches, results, runs, runner, concealment, extras } = services;
  const filter = new CaseFilter(boundary);
  const changes = [
    benches.onDidChangeList,
    results.onDidChange,
    runner.onDidChange,
    extras.onDidChange,
    concealment.onDidChange,
    filter.onDidChange,
  ];
  const tree: RowTree = new RowTree('casewright.tracks', () => topRows(tree.view, filter, services), changes);
  context.subscriptions.push(
    filter,
    tree,
    runs.onEvent(({ event }) => event.kind.startsWith('attempt_') && tree.refresh()),
  );
  boundary.command('casewright.refresh', async () => {
    benches.reload();
    await Promise.all((await benches.all()).map(({ root }) => runs.rescan(root)));
  });
  registerToolchainBadges(services);
}

export async function topRows(
  view: Pick<vscode.TreeView<Row>, 'message'>,
  filter: CaseFilter,
  services: Services,
): Promise<Row[]> {
  const benches = await Promise.all(
    (await services.benches.all()).map(async (bench) => {
      const { entries, problems } = await bench.read();
      const states = await mapInSlices(entries, (entry) => readCaseState(bench, entry, services));
      const shown = states.filter((state) => filter.admits(state));
      const rows = [
        ...brokenFileRows(bench, filter.text ? [] : problems),
        ...trackRows(bench, shown, filter.text, services),
      ];
      return { bench, total: states.length, shown, rows };
    }),
  );
  const rows =
    benches.length > 1
      ? benches.filter(({ rows }) => rows.length > 0).map((each) => benchRow(each, filter.text))
      : (benches[0]?.rows ?? []);
  const total = benches.reduce((sum, bench) => sum + bench.total, 0);
  const shown = benches.flatMap((bench) => bench.shown).length;
  view.message = filter.text && shown > 0 ? `${shown} of ${count(total, 'case')} for “${filter.text}”` : undefined;
  const viewState: ViewState =
    rows.length > 0 ? 'filled' : benches.length === 0 ? 'noBench' : total > 0 ? 'noMatch' : 'noCases';
  await vscode.commands.executeCommand('setContext', 'casewright.tracks', viewState);
  return rows;
}

/** Marks the cases that this machine cannot run. Refresh looks for the programs again. */
function registerToolchainBadges({ context, benches, extras, host }: Services): void {
  // The key is the list of programs that a case calls, since thousands of cases call the same few.
  const known = new Map<string, Promise<string[]>>();
  const programs = new WeakMap<Case, string>();
  context.subscriptions.push(benches.onDidChangeList(() => known.clear()));
  extras.addBadges(async (bench, { definition }) => {
    if (!definition || (await bench.config()).settings.sandbox === 'container') return [];
    const called = getOrCreate(programs, definition, () =>
      hostCommands(definition)
        .map(({ program }) => program)
        .join(' '),
    );
    const names = listSome(await getOrCreate(known, called, () => missingPrograms(definition, host.environment)));
    return names
      ? [{ text: `needs ${names}`, tooltip: `It cannot run here until ${names} can be found on the PATH.` }]
      : [];
  });
}
