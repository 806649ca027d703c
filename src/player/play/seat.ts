// The person's place in the run: which agent they play, which forms are open to them, and when the run waits for them.
import type { EventRecord } from '../../aor/api/values.ts';
import type { AorObject } from '../../aor/entities/object.ts';
import type { Run } from '../../aor/run.ts';
import type { ActionForm, AgentControl, Role } from '../../scenario/user-interface/presentation-types.ts';
import { argumentsFor } from './arguments.ts';
import type { Host } from './host.ts';

/** Whom the person means to play. It outlasts a reset, and an agent that is destroyed and made again. */
type Wish = Pick<AorObject, '$name'> & { readonly id?: number; readonly type?: string };

const typeAwaitedBy = ({ eventType, messageType }: ActionForm): string | undefined =>
  messageType === undefined ? eventType : 'InMessageEvent';

/** An event that goes to no agent in particular concerns them all. */
export function concerns(record: EventRecord, id: number): boolean {
  return (record.perceiver ?? record.receiver ?? record.agent ?? id) === id;
}

export class Seat {
  /** The run has been paused for the person's move. */
  isWaiting = false;
  private readonly host: Host;
  private readonly control: AgentControl;
  private wish: Wish | null;
  /** Those that wait for an event and have had it, with its step. */
  private readonly openForms = new Map<ActionForm, number>();

  constructor(host: Host, control: AgentControl) {
    this.host = host;
    this.control = control;
    this.wish = control.initiallyPlayedAgent === undefined ? null : { $name: control.initiallyPlayedAgent };
  }

  get agent(): AorObject | null {
    const { run } = this.host;
    return run?.user.played ? run.population.withId(run.user.played.id) : null;
  }

  /** That of the agent, or of the one that the person played until it was destroyed. */
  get role(): Role | undefined {
    const { agent, wish, host } = this;
    const type = agent?.$type ?? host.run?.definition.objectTypes.find(({ name }) => name === wish?.type);
    return type && this.roleOf(type.lineage);
  }

  playableAgents(): AorObject[] {
    const agents = this.control.roles.flatMap(({ type, playable }) => {
      const { run } = this.host;
      const all = run?.definition.objectTypeNames.includes(type) ? run.population.ofType(type) : [];
      return all.filter(({ $mind, $name }) => $mind !== null && (playable?.includes($name) ?? true));
    });
    return [...new Set(agents)];
  }

  choose(agent: AorObject | null): void {
    this.wish = agent && { $name: agent.$name, id: agent.$id, type: agent.$type.name };
    this.openForms.clear();
    this.isWaiting = false;
    this.host.act({
      kind: 'play',
      id: agent?.$id ?? null,
      suspended: agent ? this.roleOf(agent.$type.lineage)?.suspended : [],
    });
  }

  /** Between frames: takes the wished-for agent as soon as it exists. */
  settle(): void {
    const { wish, host } = this;
    if (host.isPlaying) this.isWaiting = false;
    if (wish === null || this.agent !== null || host.isInPast || host.run?.clock.isOver !== false) return;
    const agents = this.playableAgents();
    const found =
      agents.find(({ $id, $type }) => $id === wish.id && $type.name === wish.type) ??
      agents.find(({ $name }) => $name !== '' && $name === wish.$name) ??
      // Published scenarios also name the type here.
      agents.find(({ $type }) => wish.id === undefined && $type.name === wish.$name);
    if (found) this.choose(found);
  }

  isOpen(form: ActionForm): boolean {
    return this.agent !== null && (typeAwaitedBy(form) === undefined || this.openForms.has(form));
  }

  /** Runs an action rule in the next step, and lets a waiting run go on. */
  command(rule: string, given: ReadonlyMap<string, unknown>, form?: ActionForm): void {
    const { host, role } = this;
    if (!role || !this.agent || host.run?.clock.isOver || (form && !this.isOpen(form))) return;
    host.act({ kind: 'command', rule, parameters: argumentsFor(role.parameters[rule], given) });
    if (form) this.openForms.delete(form);
    if (this.isWaiting) host.setPlaying(true);
    this.isWaiting = false;
    if (form) host.refresh();
  }

  follow(run: Run): void {
    const { roles, roundEventType } = this.control;
    const types = [roundEventType, ...roles.flatMap(({ forms }) => forms.map(typeAwaitedBy))];
    this.openForms.clear();
    this.isWaiting = false;
    run.log.listen(
      (record) => this.hear(record),
      types.filter((type) => type !== undefined),
    );
  }

  /** In the past, the recorded actions have answered the forms of earlier steps. */
  noteStep(run: Run): void {
    if (!this.host.isInPast) return;
    for (const [form, step] of this.openForms) if (step < run.step) this.openForms.delete(form);
  }

  private hear(record: EventRecord): void {
    const { agent, host, control } = this;
    if (!agent || !concerns(record, agent.$id)) return;
    const opened = (this.role?.forms ?? []).filter(
      (form) => typeAwaitedBy(form) === record.type && (form.messageType ?? record.messageType) === record.messageType,
    );
    for (const form of opened) this.openForms.set(form, record.step);
    const isTurn = control.roundEventType === undefined ? opened.length > 0 : record.type === control.roundEventType;
    if (!isTurn || !control.waitForUserInput || !host.isPlaying || host.isInPast) return;
    host.setPlaying(false);
    this.isWaiting = true;
  }

  private roleOf(lineage: readonly string[]): Role | undefined {
    return lineage.flatMap((name) => this.control.roles.filter(({ type }) => type === name))[0];
  }
}
