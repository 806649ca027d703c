// The console of a player: it runs lines of code between two steps, and keeps what they gave. It knows no DOM.
import { Fault, locate } from '../../aor/common/fault.ts';
import type { Playback } from '../playback.ts';
import type { Session } from '../session.ts';
import { completions, type Completions } from './completion.ts';
import { inspect } from './inspect.ts';
import { Program, type Evaluator } from './program.ts';
import { LineScope } from './scope.ts';
import { keep, type Kept, type Variables } from './variables.ts';

export interface Exchange {
  readonly source: string;
  readonly step: number;
  /** What `Sim.log` has printed. */
  readonly printed: string[];
  result?: string;
  fault?: string;
  readonly remarks: string[];
}

const [MOST_EXCHANGES, MOST_PRINTED] = [200, 100];
/** Seconds that a line may keep the page from answering. */
const PATIENCE = 3;

function explain(error: unknown, source: string, session: Session | null): string {
  const { code, message, hint } = locate(error, 0);
  if (code === 'timeout') return 'The line took too long, and was stopped. Look for a loop that never ends.';
  const lacksSelection = error instanceof TypeError && /\bselected\b/.test(source) && !session?.selected;
  return lacksSelection
    ? 'Nothing is selected. Click an object first.'
    : `${message.replace(/\.$/, '')}. ${hint ?? ''}`.trim();
}

export class Console {
  isOpen = false;
  exchanges: Exchange[] = [];
  /** The lines that were entered, oldest first. */
  history: string[] = [];
  private readonly playback: Playback;
  private readonly evaluate: Evaluator;
  private readonly kept = new Map<string, Kept>();

  constructor(playback: Playback, evaluate: Evaluator) {
    this.playback = playback;
    this.evaluate = evaluate;
  }

  enter(source: string): Exchange {
    const { session, position: step } = this.playback;
    const exchange: Exchange = { source, step, printed: [], remarks: [] };
    this.history = [...this.history.filter((each) => each !== source), source].slice(-MOST_EXCHANGES);
    this.exchanges = [...this.exchanges, exchange].slice(-MOST_EXCHANGES);
    try {
      if (!session) throw new Fault('no-run', 'There is no run, since the initial state could not be built');
      this.carryOut(new Program(source, this.variables(), this.evaluate), session, exchange);
    } catch (error) {
      exchange.fault = explain(error, source, session);
    }
    return exchange;
  }

  complete(text: string): Completions {
    const run = this.playback.session?.run;
    return run ? completions(text, run, new LineScope(run, this.variables())) : { from: 0, options: [] };
  }

  private variables(): Variables {
    return new Map([['selected', keep(this.playback.session?.selected ?? null) as Kept], ...this.kept]);
  }

  private carryOut(program: Program, session: Session, exchange: Exchange): void {
    const { printed, remarks } = exchange;
    const print = (text: string): void =>
      void (printed.length <= MOST_PRINTED && printed.push(printed.length < MOST_PRINTED ? text : '…'));
    const work = (): void => {
      const { value, used } = program.execute(session.run, print, PATIENCE);
      if (value !== undefined || (program.givesValue && printed.length === 0)) exchange.result = inspect(value);
      this.remember(used, remarks);
    };
    if (this.playback.fault) {
      work();
      return void remarks.push('This is the failed step, half done. Step back to make a change that lasts.');
    }
    const hasChanged = session.attempt(program, () => this.playback.form.changesBy(work, session.run));
    if (hasChanged) remarks.push(`Changed the run at step ${session.run.step}.`);
  }

  private remember(used: LineScope['used'], remarks: string[]): void {
    for (const [name, value] of used) {
      if (name === 'selected') continue;
      const kept = keep(value);
      if (kept) this.kept.set(name, kept);
      else {
        this.kept.delete(name);
        remarks.push(
          `${name} lasts only for this line. Plain values, objects of the run, and lists of those are kept.`,
        );
      }
    }
  }
}
