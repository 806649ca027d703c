// Who perceives whom, in this step and the one before. Events are made from it only for those who listen.
import type { PhysicalState } from './physical-state.ts';

/** One step's percepts: a row per agent, all rows in one list. */
class PerceptTable {
  readonly agents: PhysicalState[] = [];
  /** Row `r` is `perceived[starts[r]]` up to `perceived[starts[r + 1]]`. */
  readonly starts: number[] = [0];
  /** For each row, the same agent's row in the table before, or -1. */
  readonly earlierRows: number[] = [];
  readonly perceived: PhysicalState[] = [];
  rows = 0;
  size = 0;

  holds(agent: PhysicalState): boolean {
    const row = agent.perceptRow;
    return row >= 0 && row < this.rows && this.agents[row] === agent;
  }

  row(row: number): PhysicalState[] {
    return row < 0 ? [] : this.perceived.slice(this.starts[row], this.starts[row + 1]);
  }
}

export class Percepts {
  present = new PerceptTable();
  private earlier = new PerceptTable();

  /** Forgets the step before last. The kernel calls it before the physics runs. */
  beginStep(): void {
    [this.present, this.earlier] = [this.earlier, this.present];
    this.present.rows = this.present.size = 0;
  }

  /** Adds to the open row. A row lists its bodies in creation order. */
  add(perceived: PhysicalState): void {
    const table = this.present;
    table.perceived[table.size++] = perceived;
  }

  /** Closes the open row as that of `agent`. An agent with no row perceives nothing. */
  closeRow(agent: PhysicalState): void {
    const table = this.present;
    const row = table.rows++;
    table.agents[row] = agent;
    table.starts[row + 1] = table.size;
    table.earlierRows[row] = this.earlier.holds(agent) ? agent.perceptRow : -1;
    agent.perceptRow = row;
  }

  of(agent: PhysicalState): PhysicalState[] {
    return this.present.row(this.present.holds(agent) ? agent.perceptRow : -1);
  }

  /** What `agent` perceived in the step before this one. */
  earlierOf(agent: PhysicalState): PhysicalState[] {
    if (this.present.holds(agent)) return this.earlier.row(this.present.earlierRows[agent.perceptRow]);
    return this.earlier.row(this.earlier.holds(agent) ? agent.perceptRow : -1);
  }
}
