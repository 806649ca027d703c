// Finds the links of an object by its number of birth. Rules mostly go through objects in that order, so this reads memory
// in order, where a `Map` would miss the cache several times for each.
import type { AorObject } from '../aor/entities/object.ts';
import { Links } from './links.ts';

/** A power of 2. */
const PAGE_SIZE = 64;

const pageOf = ({ $birth }: AorObject): number => Math.floor($birth / PAGE_SIZE);
const slotOf = ({ $birth }: AorObject): number => $birth & (PAGE_SIZE - 1);

export class LinkIndex {
  /** A page goes with its last object, so that a long run of births and deaths does not fill the memory. */
  private readonly pages: ((Links | undefined)[] | undefined)[] = [];

  get(object: AorObject): Links | undefined {
    return this.pages[pageOf(object)]?.[slotOf(object)];
  }

  /** Makes them if it has none. */
  of(object: AorObject): Links {
    const page = (this.pages[pageOf(object)] ??= new Array<Links | undefined>(PAGE_SIZE).fill(undefined));
    return (page[slotOf(object)] ??= new Links(object));
  }

  delete(object: AorObject): void {
    const page = this.pages[pageOf(object)];
    if (page?.[slotOf(object)] === undefined) return;
    page[slotOf(object)] = undefined;
    if (page.every((links) => links === undefined)) this.pages[pageOf(object)] = undefined;
  }

  /** In creation order. */
  all(): Links[] {
    // `flat` takes ten times as long.
    const all: Links[] = [];
    for (const page of this.pages) for (const links of page ?? []) if (links !== undefined) all.push(links);
    return all;
  }
}
