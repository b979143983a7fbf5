import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Bench, BenchLocation, CaseEntry } from '../../../bench/cases/bench';
import type { CaseDocument } from '../../../bench/cases/case-document';
import { isWithin, relativeTo } from '../../../bench/cases/paths';
import type { Catalog } from '../../../bench/catalog/catalog';
import { Approvals } from '../../../bench/settings/approvals';
import type { Use } from '../../../bench/settings/bench-trust';
import type { Config } from '../../../bench/settings/config';
import type { TrustRequest } from '../../../bench/settings/trust-request';
import { isInByProduct } from '../../../languages/by-products';
import { UsageError } from '../../../core/errors';
import { isError } from '../../../core/problem';
import type { Profile } from '../../../core/profile';
import { SETTINGS_FILE } from '../../../support/disk/locations';
import { stateFolder } from '../../../support/disk/state-folder';
import { Service } from '../common/service';
import { throttle } from '../common/throttle';
import { locationIn, watchFiles } from '../common/workspace';
import { ParserThread } from './parser-thread';
import { readConfig } from './read-config';
import { TrustDialog } from './trust-dialog';

const THROTTLE_MILLISECONDS = 100;

export interface BenchChange {
  bench: OpenBench;
  /** Absolute paths that were edited in the editor or changed on disk. */
  files: string[];
  /** Settings or profiles changed, perhaps the answer key too, so anything may differ. */
  config: boolean;
}

/** One bench of the window. Its catalog follows unsaved text and the disk. Nothing is read until it is asked for. */
export class OpenBench extends Service {
  readonly name: string;
  private readonly parser = new ParserThread();
  private readonly dialog: TrustDialog;
  private loadedConfig: Promise<Config> | undefined;
  private loadedCatalog: Promise<Catalog> | undefined;
  private keyWatcher: vscode.Disposable | undefined;
  private pending = { files: new Set<string>(), config: false };
  private readonly announce = this.own(throttle(THROTTLE_MILLISECONDS, () => this.flush()));

  constructor(
    readonly root: string,
    private readonly onChange: (change: BenchChange) => void,
  ) {
    super();
    this.name = path.basename(root);
    this.dialog = new TrustDialog(root, this.name);
    this.own(this.watch(root));
    this.own(watchFiles(new Approvals(root, process.env).folder, '*', () => this.reload()));
    this.own({ dispose: () => void this.keyWatcher?.dispose() });
    this.own(vscode.workspace.onDidOpenTextDocument((document) => document.isDirty && this.edited(document)));
    this.own(vscode.workspace.onDidChangeTextDocument(({ document }) => this.edited(document)));
    this.own(vscode.workspace.onDidCloseTextDocument((document) => this.edited(document)));
    this.own(vscode.workspace.onDidSaveTextDocument(({ uri }) => isWithin(root, uri.fsPath) && this.touched(uri)));
  }

  config(): Promise<Config> {
    return (this.loadedConfig ??= readConfig(this.root));
  }

  /** The faulty setting might be the one that turns on the sandbox or names the key. */
  async validConfig(): Promise<Config> {
    const config = await this.config();
    const mistake = config.problems.find(isError);
    if (mistake) throw new UsageError(`${mistake.file}, line ${mistake.line}:`, mistake.message);
    return config;
  }

  /** Call before running or writing, and before reading the bench for that. It asks for what this use needs. */
  async trustedConfig(use: Use): Promise<Config> {
    const { unapprovedRequests } = await import('../../../bench/settings/check-trust');
    await this.catchUp();
    const config = await this.validConfig();
    const requests = unapprovedRequests(config, use);
    if (requests.length === 0) return config;
    if (await this.askFor(requests)) return this.trustedConfig(use);
    throw new UsageError('Nothing was done, since it needs your approval.', 'Approve it when asked.');
  }

  /** The same for running these cases. Where their image is not approved, the others still run. */
  async configToRun(entries: CaseEntry[], profiles?: Profile[]): Promise<Config> {
    const use = { key: true, commands: true, profiles };
    const config = await this.trustedConfig(use);
    const inImages = entries.filter(({ definition }) => definition?.task.image && !definition.task.image.optional);
    if (config.trust.trustsImages || inImages.length === 0) return config;
    return (await this.askFor(config.trust.ofImages(inImages))) ? this.trustedConfig(use) : config;
  }

  async askFor(requests: TrustRequest[]): Promise<boolean> {
    const isApproved = await this.dialog.ask(requests);
    if (isApproved) await this.catchUp();
    return isApproved;
  }

  /** A revoked approval must not wait for the watcher, and nothing watches where the bench's links lead. */
  async catchUp(): Promise<void> {
    const [known, now] = await Promise.all([this.config(), readConfig(this.root)]);
    const stateOf = ({ trust, problems }: Config): unknown => [trust.approved, problems];
    if (!isDeepStrictEqual(stateOf(known), stateOf(now))) this.reload();
  }

  async location(): Promise<BenchLocation> {
    return { root: this.root, answerKey: (await this.config()).settings.answer_key };
  }

  /** Without its answer key, hidden checks and solutions would be written into a public bench. */
  async writableLocation(): Promise<BenchLocation> {
    return { root: this.root, answerKey: (await this.trustedConfig({ key: true })).settings.answer_key };
  }

  catalog(): Promise<Catalog> {
    return (this.loadedCatalog ??= this.openCatalog());
  }

  /** The cases and problems as they are now, unsaved text included. */
  async read(): Promise<Bench> {
    return (await this.catalog()).bench();
  }

  async entry(caseId: string): Promise<CaseEntry | undefined> {
    return (await this.read()).entries.find(({ id }) => id === caseId);
  }

  async requireEntry(caseId: string): Promise<CaseEntry> {
    const entry = await this.entry(caseId);
    if (entry) return entry;
    throw new UsageError(`${this.name} has no case ${caseId}.`, 'It may have been renamed or removed.');
  }

  /** The parsed file that holds the case. */
  async documentOf({ file }: CaseEntry): Promise<CaseDocument | null> {
    return (await this.catalog()).document(path.join(this.root, file));
  }

  /** The line of one of the case's keys, or the case's own line if it has no such key. */
  async locate(entry: CaseEntry, key: (string | number)[]): Promise<vscode.Location> {
    const range = (await this.documentOf(entry))?.rangeOf(entry.id, key);
    return locationIn(this.root, entry.file, range?.line ?? entry.line);
  }

  /** Reads the settings and every case again. */
  reload(): void {
    this.loadedConfig = this.loadedCatalog = undefined;
    this.pending.config = true;
    this.announce.request();
  }

  /** For a feature that has just written a file and cannot wait for the watcher. */
  touched({ fsPath: file }: vscode.Uri): void {
    if (isWithin(stateFolder(this.root), file) || isInByProduct(relativeTo(this.root, file))) return;
    if (file === path.join(this.root, SETTINGS_FILE)) this.reload();
    this.tellCatalog(file, (catalog) => catalog.invalidate(file));
  }

  private async openCatalog(): Promise<Catalog> {
    const [{ Catalog }, location] = await Promise.all([import('../../../bench/catalog/catalog'), this.location()]);
    this.keyWatcher?.dispose();
    this.keyWatcher = location.answerKey ? this.watch(location.answerKey) : undefined;
    const catalog = new Catalog(location, { parser: this.parser });
    for (const document of vscode.workspace.textDocuments)
      if (document.isDirty && this.mayHoldCases(document)) catalog.setText(document.uri.fsPath, document.getText());
    return catalog;
  }

  private watch(folder: string): vscode.Disposable {
    return watchFiles(folder, '**', (uri) => this.touched(uri));
  }

  /** The first keystroke arrives before the document counts as dirty, so an open document's text is always taken. */
  private edited(document: vscode.TextDocument): void {
    if (!this.mayHoldCases(document)) return;
    const file = document.uri.fsPath;
    const text = document.isClosed ? null : document.getText();
    this.tellCatalog(file, (catalog) => catalog.setText(file, text));
  }

  private mayHoldCases({ uri }: vscode.TextDocument): boolean {
    return uri.scheme === 'file' && /\.ya?ml$/i.test(uri.path) && isWithin(this.root, uri.fsPath);
  }

  /** The update is chained, so that the next caller of `catalog()` sees it. */
  private tellCatalog(file: string, tell: (catalog: Catalog) => void): void {
    this.loadedCatalog = this.loadedCatalog?.then((catalog) => {
      tell(catalog);
      return catalog;
    });
    this.pending.files.add(file);
    this.announce.request();
  }

  private flush(): void {
    const { files, config } = this.pending;
    this.pending = { files: new Set(), config: false };
    this.onChange({ bench: this, files: [...files], config });
  }
}
