// A line of the console, compiled and ready for any run.
import { portableMath } from '../../aor/code/script-math.ts';
import { vetWrite } from '../../aor/code/writes.ts';
import { Fault } from '../../aor/common/fault.ts';
import { Watchdog } from '../../aor/common/watchdog.ts';
import { fieldsOf } from '../../aor/entities/entity.ts';
import type { Run } from '../../aor/run.ts';
import { LineScope } from './scope.ts';
import { translateLine, type Compiled, type Helpers } from './translate.ts';
import type { Variables } from './variables.ts';

/** Gives the value of an expression that is not strict. */
export type Evaluator = (code: string) => unknown;

function vetted(target: unknown): unknown {
  if (typeof target !== 'object' || target === null) return target;
  const fields = fieldsOf(target);
  const set = (_: object, key: string, value: unknown): boolean => {
    if (Reflect.set(target, key, vetWrite(target, key, value))) return true;
    throw new Fault('read-only', `${key} cannot be assigned`);
  };
  return new Proxy({}, { get: (_, key: string) => fields[key], set });
}

export class Program {
  readonly functions: readonly string[];
  readonly givesValue: boolean;
  private readonly compiled: Compiled;
  private readonly declared: readonly string[];
  private readonly variables: Variables;

  constructor(source: string, variables: Variables, evaluate: Evaluator) {
    const { code, declared, functions, givesValue } = translateLine(source);
    this.compiled = evaluate(code) as Compiled;
    this.declared = declared;
    this.functions = functions;
    this.givesValue = givesValue;
    this.variables = variables;
  }

  /** In a replay. It has ended once, so it needs no time limit. */
  perform(run: Run): void {
    this.execute(run, () => {}, Infinity);
  }

  execute(run: Run, print: Run['print'], seconds: number): { value: unknown; used: LineScope['used'] } {
    const [scope, watchdog, printOfRun] = [new LineScope(run, this.variables), new Watchdog(), run.print];
    const helpers: Helpers = {
      $pass: () => watchdog.pass(0),
      $vetted: vetted,
      $pow: portableMath.pow as Helpers['$pow'],
    };
    run.print = print;
    try {
      return watchdog.within(seconds, () => {
        const value = this.compiled(scope.asObject(this.declared))(helpers);
        watchdog.demandNoAlarm();
        return { value, used: scope.used };
      });
    } finally {
      run.print = printOfRun;
    }
  }
}
