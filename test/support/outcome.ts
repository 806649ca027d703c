// What any input must lead to: a run, or a `ScenarioError` that says where.
import { link, translate } from '../../src/compiler/compile.ts';
import { ScenarioError } from '../../src/diagnostics/diagnostic.ts';
import { FILE } from './scenario.ts';

/** AORSIM_FUZZ=N tries N times as many cases, from another seed. */
const FACTOR = Number(process.env.AORSIM_FUZZ ?? 1);
export const tries = (count: number) => ({ seed: FACTOR, numRuns: count * FACTOR, endOnFailure: true });

/** Throws whatever else happens. Loops are guarded, so an endless one is a located error too. */
export function outcomeOf(text: string, steps = 2) {
  const printed: string[] = [];
  try {
    const model = link(translate({ content: text, fileName: FILE, guardLoops: true, maxObjects: 5000 }));
    const summary = model.definition.watchdog.within(20, () => {
      const simulation = model.createSimulation({
        seed: 1,
        steps,
        maxObjects: 5000,
        onLog: (line) => printed.push(line),
      });
      simulation.run();
      simulation.objects();
      return simulation.summary();
    });
    return { summary, printed };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const lines = text.split(/\r\n?|\n/);
    for (const { file, line, column, message } of error.diagnostics) {
      const isLocated = file === FILE && column >= 1 && column <= lines[line - 1]?.length + 1;
      if (!isLocated || !message) throw new Error(`Not located: ${line}:${column} ${message}`, { cause: error });
    }
    return { errors: error.diagnostics.filter(({ severity }) => severity === 'error'), printed };
  }
}
