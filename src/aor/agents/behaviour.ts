// The rules of an agent type, as generated code hands them to the kernel.
import type { AorObject, ObjectType } from '../entities/object.ts';
import type { AorEvent, EventHost } from '../events/events.ts';
import type { PerceptTable } from './percepts.ts';

/** The rules of an agent type, own and inherited. A part that no rule needs is absent. */
export interface Behaviour {
  /** Offers an event to the reaction rules. */
  readonly react?: (run: EventHost, agent: AorObject, event: AorEvent) => void;
  /** Runs the rules for `PhysicalObjectPerceptionEvent` on the percepts `from` up to `to`, making events only if read. */
  readonly perceive?: (run: EventHost, agent: AorObject, seen: PerceptTable, from: number, to: number) => void;
  /** Runs the `ON-EACH-SIMULATION-STEP` rules. */
  readonly eachStep?: (run: EventHost, agent: AorObject) => void;
  /** Runs the `ActualPerceptionRule`s, which add to `actual`; true if one of them consumes the event. */
  readonly distort?: (run: EventHost, agent: AorObject, event: AorEvent, actual: AorEvent[]) => boolean;
  /** Makes what the rules above get as `agent`, if that is not the object itself. */
  readonly buildSubject?: (object: AorObject) => AorObject;
  /** Whether a rule waits for `PerceptionStartEvent` or `PerceptionEndEvent`. */
  readonly hearsSightChanges?: boolean;
  /** A hint for speed alone: the rules seem not to use the agent's body, so that need not be fetched for its turn. */
  readonly ignoresBody?: boolean;
  /** How many events it remembers; -1 for all. */
  readonly memorySize?: number;
  /** The `ActionRule`s by name. Only a user's action runs one. */
  readonly actions?: Readonly<Record<string, (run: EventHost, agent: AorObject, parameters: object) => void>>;
}

export const behaviourOf = ({ behaviour }: ObjectType): Behaviour | null => behaviour;
