// Keeps modern code from writing a value of the wrong type to a declared property. What the compiler can tell, it
// reports; around the rest it puts one of the checks of `aor/writes.ts`.
import { fitted, type Declaration } from '../../aor/code/writes.ts';
import type { Fault } from '../../aor/common/fault.ts';
import type { Problem } from '../../diagnostics/report.ts';
import type { Position } from '../../diagnostics/source.ts';
import type { KnownValue } from '../../syntax/value-types.ts';
import { literal } from '../lines.ts';
import type { Program } from '../program.ts';
import type { Value } from './value.ts';

type Check = 'vetNumber' | 'vetBoolean' | 'vetWrite';

const isNumber = ({ type }: Declaration): boolean => type === 'Float' || type === 'Integer';
const isTyped = (each: Declaration): boolean =>
  !each.isList && (isNumber(each) || each.type === 'Boolean' || !!each.literals);

function surelyFits(declaration: Declaration, { type, constant }: KnownValue): boolean {
  if (declaration.literals) return declaration.literals.includes(constant as string);
  return type === (isNumber(declaration) ? 'number' : 'boolean');
}

/** The check that a write to a property of this name needs on any object, if it needs one. Null stands for any name. */
export function checkFor({ analysis, members }: Program, name: string | null, value: KnownValue): Check | null {
  // Beside old JavaScript, an object no longer refuses an undeclared property by itself.
  if (name === null || analysis.hasOldJavaScript) return 'vetWrite';
  const doubtful = members.declarationsOf(name).filter((each) => isTyped(each) && !surelyFits(each, value));
  if (doubtful.length === 0) return null;
  return doubtful.every(isNumber)
    ? 'vetNumber'
    : doubtful.every(({ type }) => type === 'Boolean')
      ? 'vetBoolean'
      : 'vetWrite';
}

/** Code for `value`, checked as what is written to a property of `owner`. */
export function vetted(
  program: Program,
  owner: string,
  name: string,
  { code, known }: Pick<Value, 'code' | 'known'>,
): string {
  const check = known && checkFor(program, name, known);
  return check ? `${program.use(check)}(${owner}, ${literal(name)}, (${code}))` : code;
}

function problemWith(declaration: Declaration, { type, constant }: KnownValue): Problem | null {
  if (constant === undefined && (type !== 'string' || declaration.literals)) return null;
  try {
    fitted(declaration, constant ?? '...');
    return null;
  } catch (error) {
    const { code, message, hint } = error as Fault;
    return { code, message, hint };
  }
}

/** Reports a value that fits none of the properties which the write may be to. */
export function checkWrite(
  program: Program,
  candidates: readonly Declaration[],
  value: KnownValue,
  at: Position,
): void {
  const problems = candidates.map((each) => problemWith(each, value));
  if (problems[0] && !problems.includes(null)) program.report.error(at, problems[0]);
}
