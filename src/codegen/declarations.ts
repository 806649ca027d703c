// What the player and reports are told of the variables and statistics, besides what `UserInterface` says.
import { Phases } from '../analysis/phases.ts';
import type { Element } from '../scenario/element.ts';
import type { Declarations, Declared } from '../scenario/user-interface/types.ts';
import type { Program } from './program.ts';

function declared(name: string, { xml }: Element): Declared {
  return { name, label: xml.get('label')?.trim() || undefined, unit: xml.get('unit')?.trim() || undefined };
}

export function declarations({ scenario, analysis }: Program): Declarations {
  const phases = new Phases(scenario, analysis);
  const variables = [scenario.globals, scenario.parameters].flatMap((type) => type?.properties ?? []);
  return {
    variables: variables.map(({ name, element }) => ({ ...declared(name, element), timing: phases.timingOf(name) })),
    statistics: scenario.statistics.map((statistic) => ({
      ...declared(statistic.attributes.name, statistic),
      readsMotion: phases.readsMotion(statistic),
    })),
  };
}
