// Makes the initial objects that a model holds as data.
import { locate } from '../common/fault.ts';
import { fieldsOf } from '../entities/entity.ts';
import type { ObjectType } from '../entities/object.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { PlacementRules } from '../space/placement.ts';

/** What the rows of similar objects have in common. */
export interface RowLayout {
  readonly type: ObjectType;
  readonly rules: PlacementRules;
  readonly fields: readonly string[];
}

/** After the name come a place and a value for each field of the layout. */
type Row = [layout: number, place: number, id: number | null, name: string | null, ...writes: unknown[]];
const FIRST_WRITE = 4;

/** `json` is the list of rows. As text it costs nothing to compile, and each run gets values of its own. */
export function createFromRows(lifecycle: Lifecycle, layouts: readonly RowLayout[], json: string): void {
  for (const row of JSON.parse(json) as Row[]) {
    const [layout, place, id, name] = row;
    const { type, rules, fields } = layouts[layout];
    let at = place;
    try {
      const object = lifecycle.build(type, id);
      if (name !== null) object.$name = name;
      for (let index = 0; index < fields.length; index++) {
        at = row[FIRST_WRITE + 2 * index] as number;
        fieldsOf(object)[fields[index]] = row[FIRST_WRITE + 2 * index + 1];
      }
      at = place;
      lifecycle.admit(object, place, rules);
    } catch (error) {
      throw locate(error, at);
    }
  }
}
