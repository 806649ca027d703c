// What keeps something of each step of a run. One that is added late gets the earlier steps from a replay.
import type { Run } from '../../aor/run.ts';
import type { Playhead } from '../time/playhead.ts';
import type { Timeline } from '../time/timeline.ts';

export interface Recorder {
  /** It has seen the steps up to this one, and takes no other than the next. */
  last: number;
  /** At the end of that step. */
  note(run: Run): void;
  /** Forgets all after a step. */
  cut(step: number): void;
  /** Returns a function that ends the listening. */
  listen?(run: Run): () => void;
  print?(step: number, text: string): void;
}

function feed(recorder: Recorder, run: Run): void {
  if (run.step !== recorder.last + 1) return;
  recorder.note(run);
  recorder.last = run.step;
}

export class Recorders {
  private list: readonly Recorder[] = [];
  private endings: ((() => void) | undefined)[] = [];
  private replay: { recorder: Recorder; head: Playhead } | null = null;

  /** These are the recorders from now on, and this is the run that they hear. */
  connect(list: readonly Recorder[], run: Run): void {
    for (const end of this.endings) end?.();
    this.list = list;
    this.endings = list.map((recorder) => recorder.listen?.(run));
  }

  note(run: Run): void {
    for (const recorder of this.list) feed(recorder, run);
  }

  print(step: number, text: string): void {
    for (const recorder of this.list) recorder.print?.(step, text);
  }

  cut(step: number): void {
    for (const recorder of this.list) {
      recorder.cut(step);
      recorder.last = Math.min(recorder.last, step);
    }
    if (this.replay && this.replay.head.run.step > step) this.replay = null;
  }

  areBehind({ furthest }: Timeline): boolean {
    return this.list.some(({ last }) => last < furthest);
  }

  /** Replays for those that are behind, until `deadline`. */
  catchUp(timeline: Timeline, deadline: number): void {
    for (const recorder of this.list) {
      while (recorder.last < timeline.furthest) {
        if (this.replay?.recorder !== recorder || this.replay.head.run.step > recorder.last)
          this.replay = { recorder, head: replayFor(recorder, timeline) };
        if (!advances(this.replay.head)) recorder.last = timeline.furthest;
        if (performance.now() >= deadline) return;
      }
    }
    this.replay = null;
  }
}

function replayFor(recorder: Recorder, timeline: Timeline): Playhead {
  const head = timeline.replayFrom(recorder.last, {
    onStep: (run) => feed(recorder, run),
    onPrint: (step, text) => recorder.print?.(step, text),
  });
  recorder.listen?.(head.run);
  return head;
}

/** A replay ends early or fails only if the scenario reads something outside its run, such as the clock. */
function advances(head: Playhead): boolean {
  try {
    return head.step();
  } catch {
    return false;
  }
}
