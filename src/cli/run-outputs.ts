// The log and the tables that `aorsim run` writes as it goes, and where a checkpoint stands in them.
import type { Simulation } from '../aor/api/simulation.ts';
import type { Run } from '../aor/run.ts';
import { runOf } from '../aor/simulation.ts';
import { crc32 } from '../math/crc.ts';
import { Output, attemptAll, type Position } from '../node/output.ts';
import { logEvents } from '../record/event-log.ts';
import { writeCsv, type Sink } from '../record/table.ts';
import { WholeTables, isDue, isGrowing, wishesOf, type TableFlags, type Wish } from './run-tables.ts';
import { reaches, setAside } from './earlier-rows.ts';
import { printNote } from './terminal.ts';

export interface OutputFlags extends TableFlags {
  readonly events?: string;
  readonly eventTypes?: string[];
  readonly checkpoint?: string;
}

/** Where a checkpoint stands in one file. It is part of the format. */
interface Mark extends Position {
  /** The CRC-32 of the file's header and of the flags that choose its rows. */
  readonly form: number;
  /** It lies before the saved step's row, which only the end of a run has in this form. */
  readonly isBeforeLastRow?: boolean;
}

export type Marks = Readonly<Partial<Record<string, Mark>>>;

/** One log or table. */
interface Recording {
  readonly name: string;
  /** Null for the log. */
  readonly wish: Wish | null;
  readonly output: Output;
  readonly form: number;
  /** Writes the rows of the present step. The log has none, since it listens. */
  writeRows?: () => void;
  beforeLastRow?: Position;
}

const FLUSH_MS = 500;

export class RunOutputs {
  private readonly flags: OutputFlags;
  private readonly recordings: Recording[] = [];
  private readonly whole = new WholeTables();
  private flushAt = 0;

  constructor(flags: OutputFlags) {
    this.flags = flags;
  }

  /** A resumed run gives the `marks` of its checkpoint, and goes on in each file that still has the bytes up to its mark. */
  open(simulation: Simulation, marks?: Marks): void {
    // This refuses a misspelt type.
    simulation.onEvent(() => {}, { types: this.flags.eventTypes })();
    const wishes = wishesOf(this.flags);
    for (const wish of wishes) if (!isGrowing(wish)) this.whole.add(wish, runOf(simulation));
    // The log comes last, so that an earlier one is replaced only once nothing else stands in the way.
    const growing = [...wishes.filter(isGrowing), ...(this.flags.events === undefined ? [] : [null])];
    const beginnings = growing.map((wish) => this.add(wish, simulation, marks));
    for (const begin of beginnings) begin();
  }

  afterStep(run: Run): void {
    this.whole.afterStep(run);
    for (const each of this.recordings) this.writeRows(each, run);
    if (this.recordings.length === 0 || performance.now() < this.flushAt) return;
    this.flush();
    this.flushAt = performance.now() + FLUSH_MS;
  }

  flush(): void {
    for (const { output } of this.recordings) output.flush();
  }

  /** Between two steps. */
  marks(): Marks {
    const markOf = ({ output, form, beforeLastRow }: Recording): Mark =>
      beforeLastRow ? { ...beforeLastRow, form, isBeforeLastRow: true } : { ...output.flush(), form };
    return Object.fromEntries(this.files().map((each) => [each.name, markOf(each)]));
  }

  /** Takes the files back to earlier marks of this run, and lets go of the simulation. What a pipe has had stays. */
  rewind(marks: Marks): void {
    this.whole.abandon();
    for (const each of this.recordings) each.writeRows = each.beforeLastRow = undefined;
    for (const { name, output } of this.files()) output.rewind(marks[name] as Mark);
  }

  /** Has the files go on with the simulation that does the steps since `rewind` again. */
  follow(simulation: Simulation): void {
    for (const each of this.files()) {
      const { writeRows, connect } = this.record(each.wish, simulation);
      connect(each.output.write);
      each.writeRows = writeRows;
    }
  }

  /** Before a checkpoint is written, so that every row up to its step is on the disk and in its place. */
  commit(): void {
    attemptAll(this.recordings.map(({ output }) => output.commit.bind(output)));
  }

  /** After `flush`, so that no table replaces an earlier one unless the disk has taken them all. */
  finish(): void {
    const isDurable = this.flags.checkpoint !== undefined;
    const finishings = this.recordings.map(({ output }) => output.finish.bind(output, isDurable));
    attemptAll([...finishings, () => this.whole.finish()]);
  }

  /** What is in its place keeps what led up to a fault, and drafts are dropped: first, since the rest may fail. */
  abandon(): void {
    this.whole.abandon();
    const outputs = this.recordings.map(({ output }) => output);
    for (const output of outputs.sort((a, b) => Number(a.isStreamed) - Number(b.isStreamed))) output.abandon();
  }

  private files(): Recording[] {
    return this.recordings.filter(({ output }) => output.isFile);
  }

  private writeRows(recording: Recording, run: Run): void {
    const { wish, output } = recording;
    if (!wish || !isDue(wish, run)) return;
    if (run.clock.isOver && wish.name !== 'trace') recording.beforeLastRow = output.flush();
    recording.writeRows?.();
  }

  /** The header is given apart. All later lines go to the sink that `connect` is given. */
  private record(
    wish: Wish | null,
    simulation: Simulation,
  ): { header: string; writeRows?: () => void; connect: (to: Sink) => void } {
    const { events = '', eventTypes } = this.flags;
    let header = '';
    let target: Sink = (lines) => (header += lines);
    const sink: Sink = (lines) => target(lines);
    const run = runOf(simulation);
    const source = wish?.sourceIn(run);
    if (source) writeCsv([source.columns.map(({ name }) => name)], sink);
    else logEvents(simulation, /\.csv$/i.test(events) ? 'csv' : 'jsonl', sink, eventTypes);
    const writeRows = source && ((): void => writeCsv(source.rows(run), sink));
    return { header, writeRows, connect: (to) => (target = to) };
  }

  /** Opens one output. Returns what begins it, which may change an earlier file and so waits until all are open. */
  private add(wish: Wish | null, simulation: Simulation, marks: Marks | undefined): () => void {
    const { events, eventTypes, every = 1, checkpoint } = this.flags;
    const { name, path } = wish ?? { name: 'events', path: events ?? '' };
    const { header, writeRows, connect } = this.record(wish, simulation);
    const form = crc32(Buffer.from(JSON.stringify([header, name === 'events' ? eventTypes?.toSorted() : every])));
    const mark = marks?.[name];
    const isContinued = mark?.form === form && reaches(path, mark);
    const output = new Output(path, isContinued ? 'continued' : name === 'events' ? 'streamed' : 'whole');
    output.mayLoseReader =
      [events, checkpoint, ...wishesOf(this.flags)].filter((each) => each !== undefined).length > 1;
    connect(output.write);
    const recording = { name, wish, output, form, writeRows };
    this.recordings.push(recording);
    const run = runOf(simulation);
    if (isContinued) return () => this.goOn(recording, mark, run);
    return () => {
      if (marks) keepEarlierRows(path, run.step);
      output.write(header);
      if (run.clock.isOver && wish?.hasLastStep) this.writeRows(recording, run);
    };
  }

  private goOn(recording: Recording, mark: Mark, run: Run): void {
    recording.output.rewind(mark);
    if (mark.isBeforeLastRow) this.writeRows(recording, run);
    recording.output.flush();
  }
}

function keepEarlierRows(path: string, step: number): void {
  const aside = setAside(path, step);
  if (aside === undefined) return;
  const reason = 'it is not as the saved run wrote it, or --every, --event-types or its columns have changed';
  printNote(`warning: ${path} starts anew after step ${step}, since ${reason}. The earlier file is now ${aside}`);
}
