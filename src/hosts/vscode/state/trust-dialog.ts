import { Approvals } from '../../../bench/settings/approvals';
import { describeRequests, type TrustRequest } from '../../../bench/settings/trust-request';
import { confirm } from '../ui/dialogs';

/** Asks for one bench, one dialog at a time, and records the answer where the command line reads it. */
export class TrustDialog {
  private open: { ids: string[]; answer: Promise<boolean> } | null = null;

  constructor(
    private readonly root: string,
    private readonly name: string,
  ) {}

  /** Whoever comes while a dialog is open shares its answer, and is asked only for what it did not cover. */
  async ask(requests: TrustRequest[]): Promise<boolean> {
    if (requests.length === 0) return true;
    if (this.open) {
      const { ids, answer } = this.open;
      const rest = requests.filter(({ id }) => !ids.includes(id));
      if (await answer) return this.ask(rest);
      return rest.length === requests.length && this.ask(requests);
    }
    const answer = this.show(requests).finally(() => (this.open = null));
    this.open = { ids: requests.map(({ id }) => id), answer };
    return answer;
  }

  private async show(requests: TrustRequest[]): Promise<boolean> {
    const detail = `${describeRequests(requests)}\n\n${[...new Set(requests.map(noteOn))].join(' ')}`;
    if (!(await confirm(`Give the bench ${this.name} what it asks for?`, detail, 'Approve'))) return false;
    await new Approvals(this.root, process.env).add(requests);
    return true;
  }
}

function noteOn({ key, place, profile }: TrustRequest): string {
  if (key === 'image') return 'One approval covers all its images, also later ones.';
  return profile !== null && !place
    ? 'This is the profile as a stored run has it.'
    : 'A change to these lines asks again.';
}
