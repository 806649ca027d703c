// What surrounds the picture, as plain data that survives JSON: sounds, read-outs, passages and the controls of a game.
import type { PropertyMap, Size, Texts } from './types.ts';

/** A passage of XHTML, cut down to harmless elements. `image` is the name of a media file. */
export type Markup =
  | string
  | { readonly tag: string; readonly children: readonly Markup[]; readonly href?: string }
  | { readonly image: string; readonly alt: string };

/** By language, as `Texts` are. */
export type Passage = Readonly<Record<string, readonly Markup[]>>;

export interface Caption {
  readonly label: Texts;
  readonly hint: Texts;
  readonly decimalPlaces?: number;
  readonly unit?: string;
}

export interface OutputField extends Caption {
  readonly source: 'global' | 'statistic' | 'object' | 'agent';
  readonly name: string;
  /** Of the object. */
  readonly id?: number;
}

export interface OutputGroup {
  readonly label: Texts;
  readonly image?: string;
  readonly backgroundImage?: string;
  readonly fields: readonly OutputField[];
}

/** The entry for one kind of event in the played agent's list. */
export interface EventEntry {
  readonly eventType: string;
  readonly messageType?: string;
  /** Of a perceived body. Its details are then the body's properties. */
  readonly objectType?: string;
  readonly label: Texts;
  readonly icon?: string;
  readonly steps: number;
  readonly details: readonly (Caption & { readonly name: string })[];
  readonly extras: readonly ('sender' | 'id' | 'name' | 'distance' | 'angle' | 'reminderMsg')[];
}

export interface OutputPanel {
  readonly side: 'Top' | 'Bottom' | 'Left' | 'Right';
  readonly width?: Size;
  readonly groups: readonly OutputGroup[];
  readonly events?: readonly EventEntry[];
}

/** A parameter of an `ActionRule`. */
export interface Parameter {
  readonly name: string;
  /** For a list, that of its items. Empty if none is stated. */
  readonly type: string;
  /** Those of its enumeration. */
  readonly literals?: readonly string[];
}

export interface FormField extends Caption {
  readonly parameter: string;
  readonly type?: string;
  readonly defaultValue?: string;
  readonly minValue?: number;
  readonly maxValue?: number;
  readonly stepSize?: number;
  readonly textareaHeight?: number;
  readonly readonly?: boolean;
  readonly widget?: 'Slider';
}

export interface Choice {
  readonly parameter: string;
  readonly isMultiple: boolean;
  readonly question: Passage;
  readonly options: readonly { readonly value: string; readonly label: Texts; readonly isDefault: boolean }[];
}

export interface ActionForm {
  readonly rule: string;
  readonly label: Texts;
  readonly image?: string;
  readonly positioning?: string;
  /** With either, it waits for the agent to get such an event. */
  readonly eventType?: string;
  readonly messageType?: string;
  readonly fields: readonly FormField[];
  readonly choice?: Choice;
}

export interface Modifiers {
  readonly shiftKey?: boolean;
  readonly ctrlKey?: boolean;
  readonly altKey?: boolean;
}

export interface ClickTrigger extends Modifiers {
  readonly mouseEventType: 'click' | 'dblclick' | 'mousedown' | 'mouseup';
  readonly targetType?: string;
  readonly targetObjectIdRef?: number;
  readonly targetObjectName?: string;
  readonly targetX?: number;
  readonly targetY?: number;
}

export interface Argument {
  readonly parameter: string;
  readonly value?: string;
  /** In place of a value: what of the click's target it takes. */
  readonly take?: 'type' | 'name' | 'id' | 'x' | 'y' | { readonly property: string };
}

export interface Listener {
  readonly rule: string;
  /** Named as `KeyboardEvent.key`, letters in lower case. */
  readonly keys: readonly (Modifiers & { readonly key: string })[];
  readonly clicks: readonly ClickTrigger[];
  readonly slots: readonly Argument[];
}

/** The controls for the agents of one type. */
export interface Role {
  readonly type: string;
  readonly playable?: readonly string[];
  readonly suspended: readonly string[];
  /** By the name of each action rule. */
  readonly parameters: Readonly<Record<string, readonly Parameter[]>>;
  readonly panels: readonly OutputPanel[];
  readonly forms: readonly ActionForm[];
  readonly listeners: readonly Listener[];
}

export interface AgentControl {
  readonly initiallyPlayedAgent?: string;
  readonly waitForUserInput?: boolean;
  readonly roundEventType?: string;
  readonly roles: readonly Role[];
}

export interface Tune {
  /** A General MIDI program. */
  readonly instrumentNo: number;
  readonly notes: readonly (readonly [note: number, ms: number, volume: number])[];
  readonly maps: readonly PropertyMap[];
}

export interface Effect {
  readonly value: string;
  readonly image?: string;
  readonly width?: Size;
  readonly height?: Size;
}

export interface EventAppearance {
  readonly eventType: string;
  readonly messageType?: string;
  /** In milliseconds. */
  readonly duration?: number;
  /** The maps set `soundFile`, `duration` and `volume`. */
  readonly sound?: { readonly soundFile?: string; readonly maps: readonly PropertyMap[] };
  readonly tunes: readonly Tune[];
  /** Without a property, the only effect always holds. */
  readonly view?: { readonly property?: string; readonly duration?: number; readonly effects: readonly Effect[] };
}

/** What the scenario's code asks of `Input`. */
export interface InputUse {
  /** Those that it names in so many words. */
  readonly keys: readonly string[];
  /** Whether it also works out names of keys, which may then be any. */
  readonly readsAnyKey: boolean;
  readonly readsPointer: boolean;
}

export interface Presentation {
  /** Each tag that a text has. */
  readonly languages: readonly string[];
  /** The model's description, in the languages other than English. */
  readonly descriptions: Texts;
  readonly introduction: Passage;
  readonly help: Passage;
  readonly introSoundFile?: string;
  readonly panels: readonly OutputPanel[];
  readonly control?: AgentControl;
  readonly appearances: readonly EventAppearance[];
  readonly input: InputUse;
  /** The names of all pictures, found or not, in document order. */
  readonly pictures: readonly string[];
  /** In a built page, `data:` addresses by the name that the scenario writes. */
  readonly media?: Readonly<Record<string, string>>;
}
