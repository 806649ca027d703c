// What the rules that fire in every turn may touch. The kernel spares the cache with that, and no result depends on it.
import { dialectOf } from '../../analysis/dialect.ts';
import { Effects } from '../../analysis/effects.ts';
import { MOTION } from '../../analysis/phases.ts';
import type { Use } from '../../analysis/uses.ts';
import { walk, type Element, type Kind } from '../../scenario/element.ts';
import type { ObjectType } from '../../scenario/object-types.ts';
import type { DeclaredType } from '../../scenario/types.ts';
import type { Program } from '../program.ts';
import type { CompiledRule } from './agent-rules.ts';

/** The parts of a rule that do no more than their code shows. */
const PLAIN_PARTS: readonly Kind[] = [
  ...(['ReactionRule', 'documentation', 'WHEN/agent', 'ON-EACH-SIMULATION-STEP', 'IF', 'Code'] as const),
  ...(['DO/agent', 'THEN/agent', 'ELSE/agent'] as const),
];
const SCALARS = ['Float', 'Integer', 'Boolean'];
const POSE = ['x', 'y', 'rotZ', 'vx', 'vy', 'omegaZ'];

/** A single value of each instance's own, through which no other object can be reached. */
function hasScalar(type: DeclaredType | undefined, member: string): boolean {
  const property = type?.property(member);
  return property?.name === member && SCALARS.includes(property.type) && !property.isList && !property.isStatic;
}

export class TurnEffects {
  private readonly program: Program;
  /** The names that any of the rules writes. */
  private readonly written: ReadonlySet<string | null>;

  /** `rules` are those of all types, for each step and for each body that is seen. */
  constructor(program: Program, rules: readonly CompiledRule[]) {
    this.program = program;
    const uses = rules.flatMap(({ element }) => this.usesOf(element));
    this.written = new Set(uses.filter(({ kind }) => kind === 'write').map(({ member }) => member));
  }

  /** A guess. Any call but of a function of numbers may. */
  mayUseBody({ element }: CompiledRule): boolean {
    const effects = new Effects(this.usesOf(element));
    const hasCall = effects.uses.some(({ kind, owner }) => kind === 'call' && owner !== 'Math' && owner !== 'Random');
    return hasCall || effects.mayRead(...MOTION) || effects.mayWrite(...MOTION);
  }

  /** Whether it surely writes only the agent's own attributes, draws no number, and reads nothing that other turns write. */
  isIndependent(rule: CompiledRule, type: ObjectType): boolean {
    let isPlain = type.subject === null;
    walk(rule.element, (part) => (isPlain &&= PLAIN_PARTS.includes(part.kind) && dialectOf(part) === 'modern'));
    return isPlain && this.usesOf(rule.element).every((use) => this.isPrivate(use, rule, type));
  }

  private isPrivate({ kind, owner, member }: Use, { element, when }: CompiledRule, type: ObjectType): boolean {
    const { scenario, ownerTypes } = this.program;
    if (member === null) return false;
    if (owner === element.attributes.agentVariable) {
      const isOwn = hasScalar(type.declared, member) && !ownerTypes.of(type.declared).isBuiltIn(member);
      return kind === 'write' ? isOwn : kind === 'read' && (isOwn || POSE.includes(member));
    }
    if (owner === when?.attributes.perceivedObjectVariable) {
      const seen = scenario.objectTypes.get(when.attributes.physicalObjectType ?? '')?.declared;
      return kind === 'read' && !this.written.has(member) && (POSE.includes(member) || hasScalar(seen, member));
    }
    if (owner === 'Global') return kind === 'read' && hasScalar(scenario.globals, member);
    return owner === 'Math' && kind !== 'write' && member !== 'random';
  }

  private usesOf(rule: Element): Use[] {
    const uses: Use[] = [];
    walk(rule, (element) => uses.push(...this.program.analysis.usesAt(element)));
    return uses;
  }
}
