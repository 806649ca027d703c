// Every textbook case. The tests hold each to its tolerance, and `npm run accuracy` prints their errors.
import type { TextbookCase } from '../../support/mechanics.ts';
import { CONNECTORS } from './connectors.ts';
import { CONTACTS } from './contacts.ts';
import { FORCES } from './forces.ts';
import { MACHINES } from './machines.ts';

export const TEXTBOOK: readonly TextbookCase[] = [...FORCES, ...CONTACTS, ...CONNECTORS, ...MACHINES];

export async function errorOf({ measure }: TextbookCase): Promise<number> {
  const [measured, expected] = await measure();
  return Math.abs(measured / expected - 1);
}
