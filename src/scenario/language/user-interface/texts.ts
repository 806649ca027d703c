// Text for the reader, in any number of languages, and the formats of numbers.
import { each, optional, shape, type Shape } from '../declare.ts';
import { integer, text } from '../values.ts';

const IN_A_LANGUAGE = {
  'xml:lang': optional(text, 'The tag of its language.', { default: 'en' }),
  lastUpdate: optional(text, 'The date on which it was last revised.'),
};

const unit = (ofWhat: string): Shape<Record<never, never>> =>
  shape(`A unit of ${ofWhat}, written after the number.`, { content: 'text' });

const UNITS = {
  Currency: unit('money'),
  Length: unit('length'),
  Weight: unit('mass'),
  'Time/unit': unit('time'),
  Area: unit('area'),
  Volume: unit('volume'),
  Math: unit('angle or proportion'),
  Physics: unit('any other physical quantity'),
  PackagingUnits: unit('packed goods'),
};

export const CAPTIONS = each('?', 'Label', 'Hint', 'Format');

export const TEXTS = {
  Label: shape('A caption.', { children: { Text: '+' } }),
  Hint: shape('A tooltip.', { children: { Text: '+' } }),
  Text: shape('The words in one language.', { attributes: IN_A_LANGUAGE, content: 'text' }),
  Content: shape('The content of a DisplayInfo in one language.', { attributes: IN_A_LANGUAGE, content: 'text' }),
  HtmlText: shape('A passage of XHTML in one language.', { attributes: IN_A_LANGUAGE, content: 'markup' }),
  StartPageText: shape('An introduction to the scenario.', { children: { HtmlText: '+' } }),
  HelpText: shape('Instructions for whoever asks for them.', { children: { HtmlText: '+' } }),
  Format: shape('How a number is written. Its value is never converted.', {
    attributes: { decimalPlaces: optional(integer({ minimum: 0, maximum: 20 }), 'Digits after the point.') },
    children: each('?', ...Object.keys(UNITS)),
  }),
  ...UNITS,
};
