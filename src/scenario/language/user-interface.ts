// The elements under `UserInterface`.
import { each, optional, shape } from './declare.ts';
import { AGENT_CONTROL } from './user-interface/agent-control.ts';
import { EVENT_APPEARANCES } from './user-interface/event-appearances.ts';
import { FORMS } from './user-interface/forms.ts';
import { OBJECT_VIEWS } from './user-interface/object-views.ts';
import { OUTPUT_PANELS, PANELS } from './user-interface/panels.ts';
import { SHAPES } from './user-interface/shapes.ts';
import { SPACE_VIEWS } from './user-interface/space-views.ts';
import { TEXTS } from './user-interface/texts.ts';
import { file } from './user-interface/values.ts';
import { boolean, listOf, text } from './values.ts';

export const USER_INTERFACE = {
  UserInterface: shape('How the scenario is shown and controlled. A mistake in here is only a warning.', {
    attributes: { supportedLanguages: optional(listOf(text), 'Tags of the languages it offers.', { default: 'en' }) },
    children: each('?', 'InitialStateUI', 'StatisticsUI', 'AnimationUI'),
    isLenient: true,
  }),
  AnimationUI: shape('The moving picture and what surrounds it.', {
    attributes: {
      showZoomControlPanel: optional(boolean, 'Asks for zoom buttons. The player always has them.'),
      introSoundFile: optional(file, 'Music to accompany the run.'),
    },
    children: { ...each('?', 'StartPageText', 'HelpText', 'Views', 'AgentControlUI'), ...OUTPUT_PANELS },
  }),
  Views: shape('How the space, the objects and the events look. What has no view gets a default one.', {
    children: { SpaceView: '?', ...each('*', 'ObjectView', 'PhysicalObjectView', 'EventAppearance') },
  }),
  ...TEXTS,
  ...FORMS,
  ...PANELS,
  ...AGENT_CONTROL,
  ...SPACE_VIEWS,
  ...OBJECT_VIEWS,
  ...SHAPES,
  ...EVENT_APPEARANCES,
};
