// The controls of a player together: what each shows, what a change of it does, and the setup that they amount to.
import type { Model } from '../../aor/api/simulation.ts';
import type { SettingValue } from '../../aor/api/values.ts';
import { SettingError } from '../../aor/common/fault.ts';
import type { Run } from '../../aor/run.ts';
import { runOf } from '../../aor/simulation.ts';
import { ScenarioError } from '../../diagnostics/diagnostic.ts';
import type { Session, Setup } from '../session.ts';
import type { Changes } from '../time/playhead.ts';
import { type Control, couldBeSetTo, variableControls } from './controls.ts';
import { rowsIn, tablesOf, type Row, type Table } from './tables.ts';

export interface FormHost {
  readonly model: Model;
  readonly session: Session | null;
  readonly position: number;
  /** No step has been made whole, so a change builds the initial state again. */
  readonly isAtStart: boolean;
  /** Throws a `SettingError`, and changes nothing, if the setup is not allowed. */
  restart(setup: Setup): void;
}

const ROW_VERB = /^(add|delete)\./;

type Values = ReadonlyMap<string, SettingValue | undefined>;

function withChanges(set: Setup['set'], ...changes: Changes[]): Setup['set'] {
  const entries = Object.entries(Object.assign({}, set, ...changes) as Changes);
  return Object.fromEntries(entries.filter((entry): entry is [string, SettingValue] => entry[1] !== null));
}

export class Form {
  readonly variables: readonly Control[];
  /** As the next start has them. */
  tables: readonly Table[] = [];
  /** Why the last change was not made, for the control or the row of that name. */
  refusal: { readonly name: string; readonly message: string } | null = null;
  private readonly host: FormHost;
  /** What the present run began with, and the values of its controls then. */
  private origin: Setup;
  private atOrigin: Values = new Map();
  /** The changes that cannot act on the present run, and the values of the controls at the next start. */
  private waiting: Changes = {};
  private upcoming: Values = new Map();

  constructor(host: FormHost, origin: Setup) {
    this.host = host;
    this.origin = origin;
    this.variables = variableControls(host.model.definition);
  }

  /** What a reset starts from, and the address holds: the controls as they stand at the present step. */
  get setup(): Setup {
    const { session, position } = this.host;
    const made = (session?.timeline.tape.actions ?? []).filter(({ step, changes }) => changes && step <= position);
    const changes = made.reduce<Changes>((all, entry) => ({ ...all, ...entry.changes }), {});
    return { seed: this.origin.seed, set: withChanges(this.origin.set, changes, this.waiting) };
  }

  controls(): Control[] {
    return [...this.variables, ...rowsIn(this.tables).flatMap(({ controls }) => controls)];
  }

  /** A run has begun from this setup, or has failed to. */
  begin(origin: Setup, run: Run | null): void {
    [this.origin, this.waiting, this.refusal] = [origin, {}, null];
    this.atOrigin = run ? this.adopt(run) : new Map();
  }

  valueOf(control: Control): SettingValue | undefined {
    const { session } = this.host;
    if (!session) return this.origin.set?.[control.name] ?? this.upcoming.get(control.name);
    const isOfThisRun = !Object.hasOwn(this.waiting, control.name) && this.atOrigin.has(control.name);
    return (isOfThisRun ? control.read(session.run) : undefined) ?? this.upcoming.get(control.name);
  }

  /** What the reader must know of when the control acts. */
  remarkOn(control: Control, isSet: boolean): string | undefined {
    const [value, first] = [this.valueOf(control), this.atOrigin.get(control.name)];
    if (Object.hasOwn(this.waiting, control.name) && value !== first)
      return `Waits for Reset.${first === undefined ? '' : ` This run began with ${first}.`}`;
    const isChanged = control.timing === 'both' && (isSet || Object.hasOwn(this.origin.set ?? {}, control.name));
    return isChanged && value !== first ? 'Acts now. What the start made of it waits for Reset.' : undefined;
  }

  get hasWaitingRows(): boolean {
    return Object.keys(this.waiting).some((name) => ROW_VERB.test(name));
  }

  /** Throws a `SettingError` if a run could not start with these values. */
  check(changes: Changes): void {
    this.tryStart(changes);
  }

  /** These five throw a `SettingError`, and change nothing, if the change is not allowed. */
  set(name: string, value: SettingValue): void {
    this.change({ [name]: value });
  }

  /** Back to the scenario's values. */
  unset(names: readonly string[]): void {
    this.change(Object.fromEntries(names.map((name) => [name, null])));
  }

  /** It begins as a copy of the last row. Its values are then set, so that it no longer follows that one. */
  addRow({ next }: Table): void {
    const adding = { [`add.${next.name}`]: next.type };
    const start = this.tryStart(adding);
    const controls = rowsIn(tablesOf(start)).find(({ name }) => name === next.name)?.controls ?? [];
    const values = controls
      .filter((each) => couldBeSetTo(each, each.read(start)))
      .map(({ name, read }) => [name, read(start)]);
    this.change({ ...adding, ...(Object.fromEntries(values) as Changes) });
  }

  deleteRow(row: Row): void {
    const { set = {} } = this.setup;
    const own = Object.keys(set).filter((name) => `${name.replace(ROW_VERB, '')}.`.startsWith(`${row.name}.`));
    const deleting = Object.hasOwn(set, `add.${row.name}`) ? {} : { [`delete.${row.name}`]: true };
    this.change({ ...Object.fromEntries(own.map((name) => [name, null])), ...deleting });
  }

  change(changes: Changes): void {
    const { session, isAtStart } = this.host;
    const { seed, set } = this.setup;
    if (!session || isAtStart) return this.host.restart({ seed, set: withChanges(set, changes) });
    const names = Object.keys(changes);
    const live = this.controls().filter((control) => names.includes(control.name) && this.isLive(control, session.run));
    // A value of the scenario's may be random, or follow from others, so only building the initial state tells it.
    if (live.length < names.length || Object.values(changes).includes(null)) this.adopt(this.tryStart(changes));
    const waiting = new Map(Object.entries({ ...this.waiting, ...changes }));
    for (const { name } of live) {
      const value = changes[name] ?? this.upcoming.get(name);
      // A row that is being deleted has no value to go back to.
      if (value === undefined) continue;
      session.act({ kind: 'set', name, value }, { [name]: changes[name] });
      waiting.delete(name);
    }
    this.waiting = Object.fromEntries(waiting);
    this.refusal = null;
  }

  private isLive({ name, timing, read }: Control, run: Run): boolean {
    return timing !== 'start' && this.atOrigin.has(name) && read(run) !== undefined;
  }

  private adopt(start: Run): Values {
    this.tables = tablesOf(start);
    return (this.upcoming = new Map(this.controls().map(({ name, read }) => [name, read(start)])));
  }

  /** Builds the initial state that a reset would give after these changes, which also checks them. */
  private tryStart(changes: Changes): Run {
    const { seed, set } = this.setup;
    try {
      return runOf(this.host.model.createSimulation({ seed, set: withChanges(set, changes), onLog: () => {} }));
    } catch (error) {
      if (!(error instanceof ScenarioError)) throw error;
      throw new SettingError(`A run could not start with that. ${error.diagnostics[0].message}.`);
    }
  }
}
