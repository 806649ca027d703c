// The series and the objects of runs, read from the journal a run at a time, so that memory does not grow with them.
import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { FILES } from '../folder.ts';
import type { Details, Outcome, Success } from '../job.ts';
import { journalSizes, linesOf, outcomeIn } from '../journal.ts';
import type { Plan } from '../plan.ts';

export class StoredDetails {
  private readonly plan: Plan;
  private readonly paths: readonly string[];
  /** By run, where its line is: an index into `paths`, and bytes. A length of 0 means that there is none. */
  private readonly files: Uint32Array;
  private readonly starts: Float64Array;
  private readonly lengths: Uint32Array;

  /** `runOf` numbers the runs of the plan's design. */
  static async index(
    folder: string,
    plan: Plan,
    runOf: (outcome: Outcome) => number | undefined,
  ): Promise<StoredDetails> {
    const stored = new StoredDetails(folder, plan);
    for (const [file, path] of stored.paths.entries()) {
      let start = 0;
      // In Latin-1 a character is a byte, and the line is still JSON.
      for await (const lines of linesOf(path, 'latin1')) {
        for (const line of lines) {
          const outcome = outcomeIn(line, plan);
          const run = outcome?.result.status === 'ok' ? runOf(outcome) : undefined;
          if (run !== undefined && stored.lengths[run] === 0)
            [stored.files[run], stored.starts[run], stored.lengths[run]] = [file, start, line.length];
          start += line.length + 1;
        }
      }
    }
    return stored;
  }

  private constructor(folder: string, plan: Plan) {
    this.plan = plan;
    this.paths = [...journalSizes(folder).keys()].map((name) => join(folder, FILES.journal, name));
    this.files = new Uint32Array(plan.design.runs);
    this.starts = new Float64Array(plan.design.runs);
    this.lengths = new Uint32Array(plan.design.runs);
  }

  /** Undefined unless the run is ok. */
  of(run: number): Details | undefined {
    if (this.lengths[run] === 0) return undefined;
    const [descriptor, bytes] = [openSync(this.paths[this.files[run]], 'r'), Buffer.alloc(this.lengths[run])];
    readSync(descriptor, bytes, 0, bytes.length, this.starts[run]);
    closeSync(descriptor);
    return (outcomeIn(bytes.toString(), this.plan)?.result as Success | undefined)?.details;
  }
}
