// What a scenario says of itself: its names, its description, and the length and pace of a run.
import { descriptionOf } from '../scenario/descriptions.ts';
import { childOf, type Element } from '../scenario/element.ts';
import { readFraction } from '../scenario/language/values.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { literal } from './lines.ts';
import { SECONDS } from '../scenario/language/time-units.ts';

/** The file's name, or its folder's if it has the usual one. */
function nameFromFile(file: string): string {
  const [name, folder] = file
    .replace(/\.xml$/i, '')
    .split(/[\\/]/)
    .reverse();
  return name === 'scenario' && folder && folder !== '.' ? folder : name;
}

export function namesOf({ root, model }: Scenario): { name: string; title: string } {
  const name = root.attributes.scenarioName ?? nameFromFile(root.at.file.name);
  return { name, title: root.attributes.scenarioTitle ?? model?.attributes.modelTitle ?? name };
}

/** A fraction is divided last, so that the step is rounded only once. */
function stepInSeconds(parameters: Element<'SimulationParameters'> | undefined): number {
  const { stepDuration = 1, timeUnit = 's' } = parameters?.attributes ?? {};
  const [numerator, denominator] = readFraction(parameters?.xml.get('stepDuration') ?? '') ?? [stepDuration, 1];
  return timeUnit === 'ms' ? numerator / (denominator * 1000) : (numerator * SECONDS[timeUnit]) / denominator;
}

export function heading(scenario: Scenario): Record<string, string> {
  const { root, model } = scenario;
  const parameters = childOf(root, 'SimulationParameters')?.attributes;
  const { simulationSteps = 1, stepTimeDelay, randomSeed } = parameters ?? {};
  const { name, title } = namesOf(scenario);
  const randomOrder = scenario.hasVersion ? 'drawn once' : 'drawn each step';
  return {
    identity: literal(scenario.identity),
    name: literal(name),
    title: literal(title),
    description: literal(descriptionOf(root, model)),
    steps: literal(simulationSteps),
    dt: literal(stepInSeconds(childOf(root, 'SimulationParameters'))),
    stepTimeDelay: literal(stepTimeDelay),
    seed: literal(randomSeed),
    agentOrder: literal(parameters?.randomOrderAgentSimulation === false ? 'creation' : randomOrder),
  };
}
