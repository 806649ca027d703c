// What a sweep's folder holds, as read at one moment and added to since.
import { Design } from './design.ts';
import { readManifest, type Manifest } from './folder.ts';
import type { Outcome } from './job.ts';
import { Journal, journalSizes, readJournal } from './journal.ts';
import { isSameOrigin, originText, originsOf, uncheckedBy, type JournalFile } from './origin.ts';
import type { Plan } from './plan.ts';
import { Results } from './results.ts';

/** The stored sweep is described by its manifest, whatever the scenario says now. */
function asStored(plan: Plan, manifest: Manifest): Plan {
  const { scenario, vary, sample, steps, set, study, statistics, seeds } = manifest;
  return {
    ...plan,
    identity: { scenario, vary, sample, steps, set, study },
    design: seeds > plan.design.seeds ? new Design(plan.identity.vary, sample, seeds, study?.sobol) : plan.design,
    job: { ...plan.job, steps },
    statistics,
  };
}

export class Contents {
  readonly folder: string;
  readonly manifest: Manifest;
  /** With at least as many seeds as the tables have. */
  readonly plan: Plan;
  readonly results: Results;
  files: readonly JournalFile[] = [];
  /** Of damage. */
  notes: readonly string[] = [];
  private readonly sizes: Map<string, number>;
  private journal: Journal | undefined;

  /** For a folder that has been claimed. */
  static async read(folder: string, asked: Plan): Promise<Contents> {
    const contents = new Contents(folder, asked);
    const { sizes, plan, results } = contents;
    const { files, notes } = await readJournal(folder, sizes.keys(), plan, (outcome, { scenario }) => {
      const { result } = outcome;
      const isOutdated = result.status === 'failed' && scenario !== plan.origin.scenario;
      results.add(isOutdated ? { ...outcome, result: { ...result, isOutdated } } : outcome);
    });
    return Object.assign(contents, { files, notes });
  }

  private constructor(folder: string, asked: Plan) {
    this.folder = folder;
    this.manifest = readManifest(folder);
    this.sizes = journalSizes(folder);
    this.plan = asStored(asked, this.manifest);
    this.results = new Results(this.plan.design, this.plan.statistics.length);
  }

  /** The files whose runs may differ from those that would be done now. */
  get unchecked(): JournalFile[] {
    return uncheckedBy(this.plan.origin, this.files);
  }

  /** Records that the unchecked runs have been repeated with the same results. It comes before any `add`. */
  markChecked(): void {
    const checked = this.unchecked.map(({ name }) => name);
    this.journal = new Journal(this.folder, this.plan, checked);
    this.journal.append([]);
    this.files = [...this.files, { ...this.plan.origin, name: this.journal.name, checked, runs: 0, okRuns: 0 }];
  }

  add(outcomes: readonly Outcome[]): void {
    (this.journal ??= new Journal(this.folder, this.plan)).append(outcomes);
    for (const outcome of outcomes) this.results.add(outcome);
  }

  close(): void {
    this.journal?.close();
  }

  /** Whether another process has added runs, or written tables with more seeds. */
  isStale(): boolean {
    const isNew = ([name, size]: [string, number]): boolean =>
      name !== this.journal?.name && size !== this.sizes.get(name);
    return readManifest(this.folder).seeds > this.plan.design.seeds || [...journalSizes(this.folder)].some(isNew);
  }

  /** What a reader of the tables must know, if any runs are from another release or text. */
  provenance(): string | undefined {
    const { origin } = this.plan;
    const others = originsOf(this.files.filter((file) => file.runs > 0 && !isSameOrigin(file, origin)));
    if (others.length === 0) return undefined;
    const makers = [...new Set(others.map((other) => originText(other, origin)))].join(', and by ');
    return this.unchecked.length > 0
      ? `These are stored runs, made by ${makers}. Run now, they may come out otherwise.`
      : `Some runs were made by ${makers}. Those that were run again gave the same statistics.`;
  }
}
