// The built-in attributes of a body, as a snapshot holds them.
import { fitProfile } from '../../math/profile-fitting.ts';
import { Profile, type Cubic } from '../../math/profile.ts';
import { fieldsOf, type Fields } from '../entities/entity.ts';
import { Fault } from '../common/fault.ts';
import { Changed, DEFAULT_TRAITS, type PhysicalState, type Traits } from '../entities/physical-state.ts';
import type { Run } from '../run.ts';
import { Unsavable } from './graph.ts';
import { originOf } from './origin.ts';

interface SavedCurve {
  /** Null unless it can be made again. */
  readonly function: Traits['curve'];
  /** None if it has its function and is not in use. */
  readonly knots: readonly number[];
  /** Four coefficients a piece. */
  readonly pieces: readonly number[];
  /** False if its function or range has been written since it was last needed. */
  readonly isInUse: boolean;
}

const PLAIN_TRAITS = Object.keys(DEFAULT_TRAITS).filter((name) => !['curve', 'profile', 'parts'].includes(name));
const CHANGES = Object.entries(Changed).filter(([name]) => name !== 'everything');

/** What the physics will fit at the start of the next step, found without leaving a trace in the run. */
function foreseenProfile(run: Run, { curve, x0, x1 }: Readonly<Traits>): Profile {
  if (curve?.saved?.x0 === x0 && curve.saved.x1 === x1) return curve.saved;
  const { step, clock, random } = run;
  const { generator } = random;
  random.generator = generator.clone();
  if (run.physics !== null) clock.step++;
  try {
    return fitProfile(curve as (x: number) => unknown, x0, x1);
  } catch {
    throw new Unsavable('a body whose curve is faulty');
  } finally {
    [clock.step, random.generator] = [step, generator];
  }
}

function saveTraits(run: Run, traits: Readonly<Traits>): Fields {
  const saved: Fields = {};
  for (const name of PLAIN_TRAITS)
    if (!Object.is(fieldsOf(traits)[name], fieldsOf(DEFAULT_TRAITS)[name])) saved[name] = fieldsOf(traits)[name];
  return traits.curve === null ? saved : { ...saved, curve: saveCurve(run, traits) };
}

function saveCurve(run: Run, traits: Readonly<Traits>): SavedCurve {
  const kept = originOf(traits.curve) === undefined ? null : traits.curve;
  const { knots = [], pieces = [] } = traits.profile ?? (kept ? {} : foreseenProfile(run, traits));
  return { function: kept, knots: [...knots], pieces: pieces.flat(), isInUse: traits.profile !== null };
}

function loadCurve({ function: kept, knots, pieces, isInUse }: SavedCurve): Pick<Traits, 'curve' | 'profile'> {
  const cubics = knots.slice(1).map((_, i) => pieces.slice(4 * i, 4 * i + 4) as unknown as Cubic);
  if (kept) return { curve: kept, profile: isInUse ? new Profile(knots, cubics) : null };
  const saved = new Profile(knots, cubics);
  const curve = (): never => {
    const message = `A checkpoint holds this curve from x = ${saved.x0} to ${saved.x1}, but not its function`;
    throw new Fault('curve-not-saved', message, { hint: 'Assign curve again along with x0 or x1.' });
  };
  return { curve: Object.assign(curve, { saved }), profile: isInUse ? saved : null };
}

function loadTraits(saved: Fields, ofType: Readonly<Traits>): Readonly<Traits> {
  const traits = {
    ...DEFAULT_TRAITS,
    ...saved,
    parts: ofType.parts,
    ...(saved.curve ? loadCurve(saved.curve as SavedCurve) : {}),
  };
  const isOfType = Object.keys(traits).every((name) => Object.is(fieldsOf(traits)[name], fieldsOf(ofType)[name]));
  return isOfType ? ofType : traits;
}

/** For one snapshot. Bodies that share their traits share one record of them, and so share them again when restored. */
export class Bodies {
  private readonly saved = new Map<Readonly<Traits>, Fields>();
  private readonly loaded = new Map<Fields, Readonly<Traits>>();
  private readonly changeNames: string[] = [];
  private readonly changeBits = new Map<string, number>();
  private readonly run: Run;

  constructor(run: Run) {
    this.run = run;
  }

  save(body: PhysicalState, names: string[], values: unknown[]): void {
    const { x, y, vx, vy, rotZ, omegaZ, serial, traits, changed, load } = body;
    const record = this.saved.get(traits) ?? saveTraits(this.run, traits);
    this.saved.set(traits, record);
    this.changeNames[changed] ??= CHANGES.flatMap(([name, bit]) => (changed & bit ? name : [])).join(' ');
    names.push('$x', '$y', '$vx', '$vy', '$rotZ', '$omegaZ', '$serial', '$traits', '$written', '$load');
    values.push(x, y, vx, vy, rotZ, omegaZ, serial, record, this.changeNames[changed], load);
  }

  load(body: PhysicalState, saved: Fields): void {
    const numbers = saved as Record<string, number>;
    const record = saved.$traits as Fields;
    body.x = numbers.$x;
    body.y = numbers.$y;
    body.rotZ = numbers.$rotZ;
    body.serial = numbers.$serial;
    // A body on a grid grows by each of these that is written.
    if (!Object.is(body.vx, numbers.$vx)) body.vx = numbers.$vx;
    if (!Object.is(body.vy, numbers.$vy)) body.vy = numbers.$vy;
    if (!Object.is(body.omegaZ, numbers.$omegaZ)) body.omegaZ = numbers.$omegaZ;
    if (body.load !== saved.$load) body.load = saved.$load as PhysicalState['load'];
    body.changed = this.bitsOf(saved.$written as string);
    body.traits = this.loaded.get(record) ?? loadTraits(record, body.type.traits);
    this.loaded.set(record, body.traits);
  }

  private bitsOf(written: string): number {
    const isWritten = ([name]: [string, number]): boolean => written.split(' ').includes(name);
    const bits = this.changeBits.get(written) ?? CHANGES.filter(isWritten).reduce((sum, [, bit]) => sum | bit, 0);
    this.changeBits.set(written, bits);
    return bits;
  }
}
