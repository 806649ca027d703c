// The language, declared once.
import { CODE, VALUES } from './code.ts';
import { DATA } from './data.ts';
import { ENTITY_TYPES } from './entity-types.ts';
import { INSTANCES } from './instances.ts';
import { MECHANICS } from './mechanics.ts';
import { MODEL } from './model.ts';
import { RULES } from './rules.ts';
import { UPDATES } from './updates.ts';
import { USER_INTERFACE } from './user-interface.ts';
import { FIELDS_AND_FLOORS } from './worlds.ts';

export const LANGUAGE = {
  ...MODEL,
  ...ENTITY_TYPES,
  ...INSTANCES,
  ...MECHANICS,
  ...FIELDS_AND_FLOORS,
  ...DATA,
  ...RULES,
  ...UPDATES,
  ...VALUES,
  ...CODE,
  ...USER_INTERFACE,
};

/** The same shapes, by chapter of the reference page. */
export const CHAPTERS = {
  'Scenario, space, statistics and globals': MODEL,
  Types: ENTITY_TYPES,
  'Initial state and instances': INSTANCES,
  'Forces, connectors and rates': MECHANICS,
  'Fields, routes and walls': FIELDS_AND_FLOORS,
  'Tables, scripts and networks': DATA,
  Rules: RULES,
  Updates: UPDATES,
  'Values and random variables': VALUES,
  Code: CODE,
  'User interface': USER_INTERFACE,
};
