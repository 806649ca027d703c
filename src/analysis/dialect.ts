// The three languages in which a snippet can be written.
import type { Element } from '../scenario/element.ts';

export type Dialect = 'modern' | 'JavaScript' | 'Java';

export function dialectOf({ xml }: Element): Dialect {
  const language = xml.get('language')?.trim().toLowerCase();
  return language === undefined ? 'modern' : language === 'java' ? 'Java' : 'JavaScript';
}
