// The module that advances a run's fields, and carries them through checkpoints.
import type { ScenarioModule, Tables } from '../aor/modules.ts';
import type { Field } from './field.ts';

interface SavedField {
  readonly name: string;
  readonly cellSize: number;
  /** Row by row from below. */
  readonly values: Float64Array;
}

export class Fields implements ScenarioModule {
  private readonly fields: readonly Field[];

  constructor(byName: Readonly<Record<string, Field>>) {
    this.fields = Object.values(byName);
  }

  /** Initial values may be random, so they are not left until somebody looks at them. */
  simulationInitialize(): void {
    for (const field of this.fields) field.$lattice();
  }

  notifySimStepStart(): void {
    for (const field of this.fields) field.$advance();
  }

  save(): Tables {
    const cells = this.fields.map((field): SavedField => {
      return { name: field.$definition.name, cellSize: field.$cellSize, values: field.$values };
    });
    return { cells };
  }

  /** A field keeps the cells that it was saved with, as the space keeps its size. One that is new starts afresh. */
  load({ cells }: Tables): void {
    for (const { name, cellSize, values } of cells as SavedField[])
      this.fields.find(({ $definition }) => $definition.name === name)?.$load(cellSize, values);
    this.simulationInitialize();
  }
}
