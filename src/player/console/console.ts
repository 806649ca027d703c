// The console of a player: it runs lines of code between two steps, and keeps what they gave. It knows no DOM.
import { Fault, locate, SettingError } from '../../aor/common/fault.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import type { Playback } from '../playback.ts';
import type { Session } from '../session.ts';
import type { Changes, Line } from '../time/playhead.ts';
import { completions, type Completions } from './completion.ts';
import { inspect } from './inspect.ts';
import { Program, type Evaluator } from './program.ts';
import { LineScope } from './scope.ts';
import { withheldFrom } from './set-controls.ts';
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

const fleeting = (name: string): string =>
  `${name} lasts only for this line. Plain values, objects of the run, and lists of those are kept.`;

function explain(error: unknown, source: string, session: Session | null): string {
  if (error instanceof SettingError) return error.message;
  const { code, message, hint } = locate(error, 0);
  if (code === 'timeout') return 'The line took too long, and was stopped. Look for a loop that never ends.';
  const lacksSelection =
    error instanceof TypeError && /\bnull\b/.test(message) && /\bselected\b/.test(source) && !session?.selected;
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
      const program = new Program(source, this.variables(), this.evaluate);
      this.carryOut(program, session, exchange);
      const hint = exchange.result === 'undefined' && this.hintAtMember(source);
      exchange.remarks.push(...program.functions.map(fleeting), ...(hint ? [hint] : []));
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
    const { form } = this.playback;
    const controls = form.controls().filter(({ ui }) => !ui?.isReadOnly);
    const line: Line = { kind: 'line', perform: (run) => void withheldFrom(controls, run, () => program.perform(run)) };
    let settings: Changes = {};
    const hasChanged = session.attempt(line, () => {
      settings = withheldFrom(controls, session.run, work);
      if (Object.keys(settings).length > 0) form.check(settings);
    });
    if (hasChanged) remarks.push(`Changed the run at step ${session.run.step}.`);
    if (Object.keys(settings).length > 0) this.setControls(settings, remarks);
  }

  private setControls(settings: Changes, remarks: string[]): void {
    const { form } = this.playback;
    form.change(settings);
    for (const control of form.controls().filter(({ name }) => Object.hasOwn(settings, name)))
      remarks.push(
        `The control ${control.name} is now ${settings[control.name]}. ${form.remarkOn(control, true) ?? ''}`.trim(),
      );
  }

  /** For a line that reads a member which is not there. */
  private hintAtMember(source: string): string | undefined {
    const [, owner, member] = /^(.*\.)(\w+)$/.exec(source) ?? [];
    const members = owner ? this.complete(owner).options : [];
    return members.length === 0 || members.includes(member) ? undefined : suggest(member, members);
  }

  private remember(used: LineScope['used'], remarks: string[]): void {
    for (const [name, value] of used) {
      if (name === 'selected') continue;
      const kept = keep(value);
      if (kept) this.kept.set(name, kept);
      else {
        this.kept.delete(name);
        remarks.push(fleeting(name));
      }
    }
  }
}
