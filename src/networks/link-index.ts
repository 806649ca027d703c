// Finds the links of an object by its number of birth. Rules mostly go through objects in that order, so this reads memory
// in order, where a `Map` would miss the cache several times for each.
import type { AorObject } from '../aor/entities/object.ts';
import { Links } from './links.ts';
import type { PackedLinks } from './packed-links.ts';

/** A power of 2. */
const PAGE_SIZE = 64;

const pageOf = ({ $birth }: AorObject): number => Math.floor($birth / PAGE_SIZE);
const slotOf = ({ $birth }: AorObject): number => $birth & (PAGE_SIZE - 1);

export class LinkIndex {
  /** It has the links of each of its objects until they are asked for as `Links`. None of them leads to the dead. */
  private packed: PackedLinks | null = null;
  /** A page goes with its last object, so that a long run of births and deaths does not fill the memory. */
  private readonly pages: ((Links | undefined)[] | undefined)[] = [];

  /** While it has no links, though code may have made and removed some. */
  pack(packed: PackedLinks): void {
    for (const { owner } of this.all()) if (packed.holds(owner)) this.delete(owner);
    this.packed = packed;
  }

  /** A new list. */
  neighbors(object: AorObject): AorObject[] {
    if (this.packed?.holds(object)) return this.packed.neighbors(object);
    return this.get(object)?.living().slice() ?? [];
  }

  get(object: AorObject): Links | undefined {
    return this.packed?.holds(object) ? this.of(object) : this.pages[pageOf(object)]?.[slotOf(object)];
  }

  /** Makes them if it has none. */
  of(object: AorObject): Links {
    const page = (this.pages[pageOf(object)] ??= new Array<Links | undefined>(PAGE_SIZE).fill(undefined));
    return (page[slotOf(object)] ??= new Links(object, this.packed?.holds(object) ? this.packed.takeOut(object) : []));
  }

  /** Of an object whose links are not packed. */
  delete(object: AorObject): void {
    const page = this.pages[pageOf(object)];
    if (page?.[slotOf(object)] === undefined) return;
    page[slotOf(object)] = undefined;
    if (page.every((links) => links === undefined)) this.pages[pageOf(object)] = undefined;
  }

  /** In creation order. Those that are packed stay so, and are copied. */
  all(): Links[] {
    const { packed } = this;
    const all = packed?.owners().map((owner) => new Links(owner, packed.neighbors(owner))) ?? [];
    // `flat` takes ten times as long.
    for (const page of this.pages) for (const links of page ?? []) if (links !== undefined) all.push(links);
    return all.sort((a, b) => a.owner.$birth - b.owner.$birth);
  }
}
