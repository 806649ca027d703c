// Reads the manual: its pages, what they print, and the frame in which a piece of a scenario can run.
import { readFileSync, readdirSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const FENCED = /^```(\w*)\n([^]*?)^```/gm;

export const blocksOf = (page) =>
  Array.from(readFileSync(page, 'utf8').matchAll(FENCED), ([, language, code]) => ({ language, code }));

export const proseOf = (page) => readFileSync(page, 'utf8').replace(FENCED, '');

const PROGRAMS = 'aorsim npm npx node git sh bash make curl docker sudo apt-get pip python3 Rscript sbatch jest tsc';
/** A known program with an argument; any other word with a flag; a script by its path. Settings may come first. */
const COMMAND = new RegExp(
  `^(\\$ )?(\\w+=\\S+ )*((${PROGRAMS.replaceAll(' ', '|')}) |[a-z][\\w-]* (\\S+ )?--?[a-z]|(\\.|\\.ci)/[\\w/.-]+( |$))`,
);

const splitCommands = (lines) => lines.flatMap((line) => line.replace(/ #.*/, '').trim().split(' && '));
const linesIn = (page, languages) =>
  blocksOf(page).flatMap(({ language, code }) => (languages.includes(language) ? code.trim().split('\n') : []));

/** Those outside the blocks of shell code: in the prose, and in blocks of plain text. */
export function looseCommandsOf(page) {
  const spans = Array.from(proseOf(page).matchAll(/(`+)([^]+?)\1/g), ([, , span]) => span.replace(/\s+/g, ' '));
  return splitCommands([...spans, ...linesIn(page, ['', 'text'])].filter((text) => COMMAND.test(text.trim())));
}

export const commandsOf = (page) => [...splitCommands(linesIn(page, ['sh'])), ...looseCommandsOf(page)];

export const isAorsim = (command) => /^(npx )?aorsim( |$)/.test(command);

/** As GitHub makes them from the headings. */
export function anchorsOf(page) {
  const seen = new Map();
  return Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) => {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = seen.get(slug) ?? 0;
    seen.set(slug, earlier + 1);
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** Where a piece stands in the frame, by its first tag. */
const PLACES = {
  ...{ SpaceModel: 'space', Globals: 'model', ObjectType: 'types', Code: 'code' },
  ...{ PhysicalObjectType: 'types', PhysicalAgentType: 'types', Slider: 'initial' },
  ...{ PhysicalObject: 'initial', Spring: 'initial', UserInterface: 'ui', AgentControlUI: 'animation' },
};

/** A body for each name that a connector has as an end. */
function namedEnds(piece) {
  const ends = Array.from(piece.matchAll(/ [ab]="([a-z]\w*)"/g), ([, name]) => name);
  return ends
    .map((name, index) => `<PhysicalObject type="Ball" name="${name}" x="${2 + 2 * index}" y="4" radius="0.5"/>`)
    .join('');
}

/** A whole scenario around `piece`, with all that the manual's pieces refer to. */
export function framed(piece) {
  const place = PLACES[/^<(\w+)/.exec(piece)[1]];
  if (place === undefined) throw new Error(`The frame has no place for ${piece}`);
  const at = (name, otherwise = '') => (name === place ? piece : otherwise);
  const variables = Object.entries({ robot: 1, box: 2, ship: 3 }).map(
    ([name, id]) => `<FOR objectVariable="${name}" objectType="Leaf" objectIdRef="${id}"/>`,
  );
  return `<SimulationScenario>
    <SimulationParameters simulationSteps="20" stepDuration="10" timeUnit="ms"/>
    <SimulationModel>
      ${at('space', '<SpaceModel><TwoDimensional xMax="20" yMax="10" physics="true" border="open"/></SpaceModel>')}
      ${at('model', '<Globals><GlobalVariable name="wind"/><GlobalVariable name="thrust"/></Globals>')}
      <EntityTypes>
        ${['Ground', 'Ball', 'Leaf'].map((name) => `<PhysicalObjectType name="${name}"/>`).join('')}
        <PhysicalObjectType name="Fox" radius="1"><Attribute name="energy" type="Float"/></PhysicalObjectType>
        <AgentType name="Walker">
          <ReactionRule name="Wander"><ON-EACH-SIMULATION-STEP/></ReactionRule>
          <ActionRule name="Walk"><RuleParameter name="by" type="Integer"/></ActionRule>
        </AgentType>
        ${at('types')}
      </EntityTypes>
      <EnvironmentRules>
        <EnvironmentRule name="Each"><ON-EACH-SIMULATION-STEP/>${variables.join('')}<DO>${at('code')}</DO></EnvironmentRule>
      </EnvironmentRules>
    </SimulationModel>
    <InitialState>
      ${[1, 2, 3].map((id) => `<PhysicalObject type="Leaf" id="${id}" x="${2 * id}" y="8" radius="0.5"/>`).join('')}
      <Agent type="Walker" name="walker"/>
      ${place === 'initial' ? namedEnds(piece) : ''}
      ${place === 'types' ? `<${/^<(\w+)Type/.exec(piece)[1]} type="${/name="(\w+)"/.exec(piece)[1]}"${piece.startsWith('<Physical') ? ' x="15" y="4"' : ''}/>` : at('initial')}
    </InitialState>
    ${at('ui', `<UserInterface><AnimationUI>${at('animation')}</AnimationUI></UserInterface>`)}
  </SimulationScenario>`;
}
