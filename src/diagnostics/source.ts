// The text of a scenario file, and positions in it.

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function lineStartsOf(text: string): Uint32Array {
  const starts = new Uint32Array(countOf('\n', text) + 1);
  for (let line = 1; line < starts.length; line++) starts[line] = text.indexOf('\n', starts[line - 1]) + 1;
  return starts;
}

export class SourceFile {
  readonly name: string;
  /** With every line end as LF. */
  readonly text: string;
  private lineStarts: Uint32Array | undefined;

  constructor(name: string, text: string) {
    this.name = name;
    this.text = text;
  }

  /** Both count from 1. */
  lineAndColumn(offset: number): { line: number; column: number } {
    const starts = (this.lineStarts ??= lineStartsOf(this.text));
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - starts[low] + 1 };
  }
}

export interface Position {
  readonly file: SourceFile;
  readonly offset: number;
}

type Run = readonly [index: number, offset: number];

/** Text taken from a file, which may differ from it by references, comments and CDATA marks. */
export class SourceText {
  readonly value: string;
  private readonly file: SourceFile;
  /** Where each unbroken run of `value` starts, in it and in the file. Never empty. Most text is one run, at an offset. */
  private readonly runs: number | readonly Run[];

  constructor(value: string, file: SourceFile, runs: number | readonly Run[]) {
    this.value = value;
    this.file = file;
    this.runs = runs;
  }

  /** Text that stands for what is written at `at`. */
  static at(value: string, at: Position): SourceText {
    return new SourceText(value, at.file, at.offset);
  }

  get isBlank(): boolean {
    return this.value.trim() === '';
  }

  /** Where the first character that is not white space stands. */
  get start(): Position {
    return this.positionOf(this.isBlank ? 0 : this.value.length - this.value.trimStart().length);
  }

  positionOf(index: number): Position {
    const { file, runs } = this;
    if (typeof runs === 'number') return { file, offset: Math.min(runs + index, file.text.length) };
    const run = Math.max(
      0,
      runs.findLastIndex(([start]) => start <= index),
    );
    const [runIndex, runOffset] = runs[run];
    // An entity's text may be longer than the reference to it.
    const last = (runs.at(run + 1)?.[1] ?? Infinity) - 1;
    return { file, offset: Math.min(runOffset + index - runIndex, last, file.text.length) };
  }
}
