import { count } from '../../../core/wording';
import type { Certified } from '../../../features/certify/certify-case';
import { certifyCases, type CertifyEvent, type CertifyRequest } from '../../../features/certify/certify-cases';
import { narrowToChanged } from '../../../features/certify/changed-cases';
import { selectCases, unreadableFiles } from '../../../runs/engine/select-cases';
import { addCertifyOptions, certifyOptionsOf, type CertifyOptionFlags } from '../common/certify-options';
import type { CliCommand, Output, Invocation } from '../common/command';
import { commaSeparated } from '../common/option-values';
import { addWorkspaceOptions } from '../common/run-options';
import { renderCertificateLine, renderCertificates } from '../terminal/certificate';
import { LiveLines } from '../terminal/live-lines';
import { printable, warning } from '../terminal/style';

export const certifyCommand: CliCommand<CertifyFlags> = {
  usage: 'certify [cases-or-tracks...]',
  description: 'prove that cases are sound, and show their holes',
  addOptions(command) {
    command
      .option('--strict', 'refuse on a warning of unfairness, a leak or an unreviewed request')
      .option('--case-ids <a,b>', 'narrow the selection to these cases', commaSeparated)
      .option('--changed <ref>', 'narrow it to the cases touched since the branch left this git ref')
      .option('--force', 'also examine a case whose certificate still holds');
    addCertifyOptions(command);
    addWorkspaceOptions(command);
  },
  run: certify,
};

interface CertifyFlags extends CertifyOptionFlags {
  caseIds?: string[];
  changed?: string;
  strict?: boolean;
  force?: boolean;
}

export async function certify(invocation: Invocation, names: string[], flags: CertifyFlags): Promise<Output> {
  const config = await invocation.trustedConfig({ key: true, commands: true });
  const bench = await invocation.bench(flags.caseIds ? [] : names);
  const { environment } = invocation.host;
  const selected = selectCases(bench, names, flags.caseIds);
  const entries =
    flags.changed === undefined ? selected : await narrowToChanged(bench, selected, flags.changed, environment);
  // The cases of a file that cannot be read are unknown, so the whole bench is not certified while there is one.
  const unreadable = names.length === 0 && !flags.caseIds ? unreadableFiles(bench) : [];
  for (const file of unreadable) invocation.warn(`${file} could not be read; \`casewright validate\` says why.`);

  invocation.log(
    entries.length > 0
      ? `Certifying ${count(entries.length, 'case')}`
      : `No case has changed since ${printable(flags.changed ?? '')}.`,
  );
  const { settings } = config;
  const { strict, force = false } = flags;
  const options = certifyOptionsOf(flags, config);
  const request = { bench, entries, options, strict, force, settings, environment };
  const certified = await certifyWithProgress({ ...request, signal: invocation.signal }, flags.queue);
  const certificates = certified.map(({ certificate }) => certificate);
  const allCertified = unreadable.length === 0 && certificates.every((certificate) => certificate.certified);
  return { json: { certificates }, text: () => renderCertificates(certificates), exitCode: allCertified ? 0 : 1 };
}

async function certifyWithProgress(request: CertifyRequest, queue: string | undefined): Promise<Certified[]> {
  const active = new Map<string, string>();
  const lines = new LiveLines(process.stderr, () => [...active.values()]);
  const onEvent = (event: CertifyEvent): void => {
    if (event.kind === 'progressed')
      active.set(event.caseId, `${printable(event.caseId)}  ${event.done} of ${event.planned} gradings`);
    if (event.kind === 'warning_raised') lines.print(warning(event.message));
    if (event.kind === 'certified') {
      active.delete(event.certificate.case_id);
      lines.print(renderCertificateLine(event));
    }
  };
  const log = (message: string): void => lines.print(printable(message));
  try {
    if (!queue) return await certifyCases({ ...request, onEvent, progress: log });
    const { certifyOnQueue } = await import('../../../features/queue/certify-on-queue');
    return await certifyOnQueue({ url: queue, environment: request.environment, log }, { ...request, onEvent });
  } finally {
    lines.stop();
  }
}
