// Reads all that surrounds the picture, and finds the media files of the whole user interface.
import type { Report } from '../../diagnostics/report.ts';
import { descriptionsIn } from '../descriptions.ts';
import { childOf, childrenOf, walk, type Element } from '../element.ts';
import type { Files } from '../include.ts';
import type { Scenario } from '../scenario.ts';
import { readAgentControl } from './agent-control.ts';
import { readEventAppearance } from './event-appearances.ts';
import { readPassage } from './markup.ts';
import { loadMedia, mediaUses, type MediaFile } from './media.ts';
import { readOutputPanels } from './output-panels.ts';
import type { Presentation } from './presentation-types.ts';
import type { Texts } from './types.ts';
import { warnOfUnshown } from './unshown.ts';

/** `supportedLanguages` is often wrong, so the texts themselves say what is on offer. */
function languagesOf(userInterface: Element | undefined): string[] {
  const tags = new Set<string>();
  if (!userInterface) return [];
  walk(userInterface, ({ kind, attributes }) => {
    if (kind === 'Text' || kind === 'Content' || kind === 'HtmlText') tags.add(attributes['xml:lang'] || 'en');
    if ('label' in attributes || 'content' in attributes) tags.add('en');
  });
  return [...tags];
}

/** Whether there is anything to it beyond what is drawn without media. */
export function needsPlay({
  languages,
  introduction,
  help,
  panels,
  control,
  appearances,
  input,
}: Presentation): boolean {
  const lists = [languages.slice(1), Object.keys({ ...introduction, ...help }), panels, appearances, input.keys];
  return control !== undefined || input.readsAnyKey || input.readsPointer || lists.some(({ length }) => length > 0);
}

/** The first short description, or else description, in each language but English. */
function descriptionsOf({ root, model }: Scenario): Texts {
  const texts = descriptionsIn(root, model);
  return Object.fromEntries(texts.filter(([tag, text]) => tag !== 'en' && text !== '').reverse());
}

export function readPresentation(
  scenario: Scenario,
  report: Report,
  files?: Files,
): { presentation: Omit<Presentation, 'input'>; media: Map<string, MediaFile> } {
  const userInterface = childOf(scenario.root, 'UserInterface');
  const animation = childOf(userInterface, 'AnimationUI');
  const appearances = childrenOf(childOf(animation, 'Views'), 'EventAppearance');
  const descriptions = descriptionsOf(scenario);
  const isTranslated = Object.keys(descriptions).length > 0;
  const uses = mediaUses(userInterface);
  if (userInterface) warnOfUnshown(userInterface, scenario, report);
  const presentation = {
    languages: [
      ...new Set([...languagesOf(userInterface), ...(isTranslated ? ['en'] : []), ...Object.keys(descriptions)]),
    ],
    descriptions,
    introduction: readPassage(childOf(animation, 'StartPageText'), report),
    help: readPassage(childOf(animation, 'HelpText'), report),
    introSoundFile: animation?.attributes.introSoundFile,
    panels: readOutputPanels(animation, report),
    control: readAgentControl(scenario, report),
    appearances: appearances.map((appearance) => readEventAppearance(appearance, report)),
    pictures: uses.filter(({ kind }) => kind === 'image').map(({ name }) => name),
  };
  return { presentation, media: loadMedia(uses, scenario.root.at.file.name, report, files) };
}
