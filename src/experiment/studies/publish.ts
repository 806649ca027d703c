// Writes the tables that `--series`, `--table` and `--sobol` add to a sweep.
import type { Contents } from '../contents.ts';
import type { Outcome } from '../job.ts';
import { curvesSection } from '../report/curves.ts';
import type { Markup } from '../report/markup.ts';
import { rankingSection } from '../report/ranking.ts';
import { writeDetails } from './series.ts';
import { sensitivitiesOf, writeSensitivities } from './sobol.ts';
import { StoredDetails } from './stored-details.ts';

/** Resolves to their sections of the report. */
export async function publishStudies({ folder, plan, results }: Contents): Promise<Markup[]> {
  const { design, identity } = plan;
  const { sobol, series, tables } = identity.study ?? {};
  const sections: Markup[] = [];
  if (sobol !== undefined) {
    const sensitivities = sensitivitiesOf(plan, results);
    writeSensitivities(folder, plan, sensitivities);
    sections.push(rankingSection(plan, sensitivities));
  }
  if ((series ?? tables) === undefined) return sections;
  const runOf = ({ point, seed }: Outcome): number | undefined =>
    seed <= design.seeds ? design.runOf(point, seed) : undefined;
  const details = await StoredDetails.index(folder, plan, runOf);
  writeDetails(folder, plan, details);
  return series === undefined ? sections : [...sections, curvesSection(plan, details)];
}
