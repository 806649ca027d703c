// All that some code may do. Each question is answered with yes where the code does not show the answer.
import type { Use } from './uses.ts';

export class Effects {
  readonly uses: readonly Use[];

  constructor(uses: readonly Use[]) {
    this.uses = uses;
  }

  mayRead(...names: string[]): boolean {
    return this.may('read', names);
  }

  /** In an object that exists. */
  mayWrite(...names: string[]): boolean {
    return this.may('write', names);
  }

  mayCall(...names: string[]): boolean {
    return this.may('call', names);
  }

  /** Whether `Sim.create` may make an object of this type. */
  mayCreate(typeName: string): boolean {
    return this.of('Sim').some(
      ({ member, argument = typeName }) => (member ?? 'create') === 'create' && argument === typeName,
    );
  }

  /** Whether `Sim.create` may give one of these properties to an object of this type. */
  mayInitialise(typeName: string, ...names: string[]): boolean {
    return this.may('initialise', names, ({ owner }) => (owner ?? typeName) === typeName);
  }

  /** Whether it could tell a plain field from a pair of accessors. */
  mayListKeys(): boolean {
    return this.uses.some(
      ({ kind, owner, member }) =>
        kind === 'list' || owner === 'Object' || owner === 'Reflect' || member === 'hasOwnProperty',
    );
  }

  /** The properties that loops over neighbours read. */
  scanned(): string[] {
    return [...new Set(this.uses.flatMap(({ kind, member }) => (kind === 'scan' && member) || []))];
  }

  /** The uses of one name, such as `Input`. */
  of(owner: string): Use[] {
    return this.uses.filter((use) => use.owner === owner && use.kind !== 'initialise');
  }

  private may(kind: Use['kind'], names: readonly string[], test: (use: Use) => boolean = () => true): boolean {
    return this.uses.some(
      (use) => use.kind === kind && (use.member === null || names.includes(use.member)) && test(use),
    );
  }
}
