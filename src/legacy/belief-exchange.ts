// `Tell` and `Untell`: how a `TrustfulAndSincere` agent takes over the beliefs of another.
import type { Belief, Subject } from '../aor/agents/beliefs.ts';
import { fieldsOf, type Fields } from '../aor/entities/entity.ts';
import type { Message } from '../aor/events/events.ts';

/** By a belief's id, its properties and the name of its type. */
type Description = Record<number, Fields & { $typeName: string }>;

export function describeBelief(belief: Belief, properties: readonly string[] | null): Description {
  const names = properties ?? belief.$type.properties.map(({ name }) => name);
  return {
    [belief.id]: {
      ...Object.fromEntries(names.map((name) => [name, fieldsOf(belief)[name]])),
      $typeName: belief.$type.name,
    },
  };
}

export function believeMessage(agent: Subject, message: Message): void {
  const { lineage } = message.$type;
  for (const [key, description] of Object.entries((fieldsOf(message).infoSet ?? {}) as Description)) {
    const id = Number(key);
    if (lineage.includes('Untell')) agent.$forget(id);
    if (!lineage.includes('Tell')) continue;
    const belief = agent.getBeliefEntityById(id) ?? agent.$believe(description.$typeName, id);
    for (const { name } of belief.$type.properties) if (name in description) fieldsOf(belief)[name] = description[name];
  }
}
