// The live agents, and the order in which they take their turns. Turns go through memory at random, so what each one needs
// first is listed here, where it need not be chased.
import { withRoom } from '../../math/int-list.ts';
import type { Random } from '../../math/random.ts';
import type { AorObject } from '../entities/object.ts';
import type { Behaviour } from './behaviour.ts';
import type { Mind } from './mind.ts';
import { sortedByRank } from './ranks.ts';

export type AgentOrder = 'creation' | 'drawn once' | 'drawn each step';

export class TurnOrder {
  minds: Mind[] = [];
  // In the order of `minds`.
  readonly selves: AorObject[] = [];
  readonly objects: AorObject[] = [];
  /** Null where the turn takes more than perceiving and the each-step rules, or the agent has died. */
  readonly routines: (Behaviour | null)[] = [];
  /** Indexes into `minds`, in the order of this step's turns. */
  indexes = new Int32Array(0);
  /** Whether no turn has anything to do, unless its agent perceives something or gets an event. */
  isPassive = true;
  /** Whether the rules of any agent may use its body. */
  usesBodies = false;
  private readonly kind: AgentOrder;
  private readonly random: Random;
  private readonly newcomers: Mind[] = [];
  private hasDeaths = false;

  constructor(kind: AgentOrder, random: Random) {
    this.kind = kind;
    this.random = random;
  }

  /** Where the order is drawn once, a random rank is a random place in it, without the cost of inserting there. */
  add(mind: Mind): void {
    if (this.kind === 'drawn once') mind.rank = this.random.next();
    this.reinstate(mind);
  }

  /** One from a snapshot, which has its rank. */
  reinstate(mind: Mind): void {
    mind.isAlive = true;
    this.newcomers.push(mind);
  }

  remove(mind: Mind): void {
    mind.isAlive = false;
    this.hasDeaths = true;
    if (mind.turn >= 0) this.routines[mind.turn] = null;
  }

  /** Takes in the births and deaths, and tells whether there were any. */
  update(): boolean {
    if (this.newcomers.length === 0 && !this.hasDeaths) return false;
    const needsSorting = this.kind === 'drawn once' && this.newcomers.length > 0;
    this.keepLiving();
    if (needsSorting) this.minds = sortedByRank(this.minds);
    this.hasDeaths = false;
    this.listTurns();
    return true;
  }

  /** The inside-out shuffle of Fisher and Yates, so that no order depends on the one before. */
  draw(): void {
    const indexes = (this.indexes = withRoom(this.indexes, this.minds.length));
    const isShuffled = this.kind === 'drawn each step';
    for (let last = 0; last < this.minds.length; last++) {
      const other = isShuffled && last > 0 ? this.random.below(last + 1) : last;
      indexes[last] = indexes[other];
      indexes[other] = last;
    }
  }

  /** For a step in which no turn would do anything: uses up the random numbers that `draw` would. */
  skip(): void {
    const { random } = this;
    if (this.kind !== 'drawn each step') return;
    for (let last = 1, { length } = this.minds; last < length; last++) random.below(last + 1);
  }

  /** In place, since every collection that garbage brings on must copy all the young agents. */
  private keepLiving(): void {
    const { minds, newcomers } = this;
    let kept = 0;
    for (let turn = 0; turn < minds.length; turn++) {
      const mind = (minds[kept] = minds[turn]);
      kept += Number(mind.isAlive === true);
    }
    for (const mind of newcomers) if (mind.isAlive === true) minds[kept++] = mind;
    minds.length = kept;
    newcomers.length = 0;
  }

  private listTurns(): void {
    const { minds, selves, objects, routines } = this;
    objects.length = selves.length = routines.length = minds.length;
    this.isPassive = true;
    this.usesBodies = false;
    for (let turn = 0; turn < minds.length; turn++) {
      const mind = minds[turn];
      mind.turn = turn;
      objects[turn] = mind.agent;
      selves[turn] = mind.self;
      const routine = (routines[turn] = routineOf(mind));
      if (mind.body !== null && mind.behaviour.ignoresBody !== true) this.usesBodies = true;
      if (routine === null || routine.eachStep !== undefined) this.isPassive = false;
    }
  }
}

export function routineOf({ behaviour, inbox }: Mind): Behaviour | null {
  const { memorySize, distort, hearsSightChanges } = behaviour;
  return inbox !== null || memorySize || distort || hearsSightChanges ? null : behaviour;
}
