// The statistics as the reader is shown them: true of the present scene, and without the remnants of rounding.
import type { Run } from '../../aor/run.ts';
import { userInterfaceOf } from '../../view/user-interface.ts';
import { Playhead, type TapeEntry } from '../time/playhead.ts';
import type { Timeline } from '../time/timeline.ts';
import type { Quantity } from './quantities.ts';
import { withoutRemnant } from './rest.ts';

/** By the name of a statistic, what it would be if it were sampled now. */
export type Survey = ReadonlyMap<string, number>;

/** The actions after which the last sample may no longer describe the scene. */
const DISTURBING = ['set', 'hold', 'release', 'line'];

/** Code may change what it reads, so `copy` is a run that is thrown away. One that counts or draws is left out. */
export function surveyOf(copy: Run): Survey {
  const variables = Object.values(copy.statistics.byName).filter(
    ({ statistic }) => statistic.sample && !statistic.aggregation && !statistic.onlyAtEnd,
  );
  const sampleAll = (): number[] =>
    variables.map((variable) => {
      try {
        variable.statistic.sample?.(copy, variable);
        return variable.value;
      } catch {
        // What it reads may not exist before the first step.
        return NaN;
      }
    });
  const [first, second] = [sampleAll(), sampleAll()];
  return new Map(
    variables.flatMap(({ statistic }, at) => (first[at] === second[at] ? [[statistic.name, first[at]]] : [])),
  );
}

export class Readings {
  /** For each statistic that reads the motion: the steps at which its greatest size so far has doubled, with that size. */
  private readonly peaks: ReadonlyMap<string, { step: number; size: number }[]>;
  private last: { step: number; entry?: TapeEntry; survey?: Survey } | null = null;

  constructor({ definition }: Run) {
    const { statistics } = userInterfaceOf(definition).declared;
    this.peaks = new Map(statistics.filter(({ readsMotion }) => readsMotion).map(({ name }) => [name, []]));
  }

  /** After every step. */
  note({ statistics, step }: Run): void {
    for (const [name, peaks] of this.peaks) {
      const size = Math.abs(statistics.byName[name].result);
      const last = peaks.at(-1) ?? { step: 0, size: 0 };
      if (step > last.step && size > 2 * last.size && size < Infinity) peaks.push({ step, size });
    }
  }

  cut(step: number): void {
    for (const peaks of this.peaks.values()) peaks.length = peaks.findLastIndex((peak) => peak.step <= step) + 1;
  }

  of({ statistic = '', read }: Quantity, run: Run, survey?: Survey): number {
    const peak = this.peaks.get(statistic)?.findLast(({ step }) => step <= run.step);
    return withoutRemnant(survey?.get(statistic) ?? read(run), peak?.size ?? 0);
  }

  /** Of the present state, unless its own samples hold. It takes a copy of the run, so it waits for the end of a drag. */
  survey({ head, tape, target }: Timeline): Survey | undefined {
    const [{ step, user, definition }, entry] = [head.run, head.lastEntry];
    const isDisturbed = step === 0 || (entry?.step === step && DISTURBING.includes(entry.action.kind));
    if (!isDisturbed || target !== null || !definition.statistics.some(({ sample }) => sample)) return undefined;
    if (this.last?.step !== step || (this.last.entry !== entry && user.held.length === 0)) {
      const snapshot = step === 0 ? undefined : head.save();
      this.last = { step, entry, survey: snapshot === null ? undefined : surveyOf(new Playhead(tape, snapshot).run) };
    }
    return this.last.survey;
  }
}
