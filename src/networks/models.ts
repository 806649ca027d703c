// Random graphs. Each makes exactly as many links as it is asked for, with no loops and none twice.
import type { Random } from '../math/random.ts';
import type { LinkList } from './link-list.ts';

export type Model = (graph: LinkList, links: number, random: Random, rewire: number) => void;

/** After this many misses, the object that a link starts at is taken to have no room for it. */
const PATIENCE = 64;

/** Erdős and Rényi's G(n, m). */
export const randomGraph: Model = (graph, links, random) => {
  const { count, isDirected } = graph;
  let pairs = (count * (count - 1)) / (isDirected ? 1 : 2);
  let left = links;
  // Drawing pairs until a free one turns up would be slow where most are taken. Knuth's selection sampling is not.
  if (8 * links > pairs) {
    for (let a = 0; a < count; a++) {
      for (let b = isDirected ? 0 : a + 1; b < count; b++) {
        if (a === b || random.next() * pairs-- >= left) continue;
        graph.add(a, b);
        left--;
      }
    }
  }
  while (left > 0) {
    const [a, b] = [random.below(count), random.below(count)];
    if (a === b || graph.has(a, b)) continue;
    graph.add(a, b);
    left--;
  }
};

/** Calls `visit` for the links of a ring: to the next objects first, then to those after them, and so on. */
function eachLinkOfRing({ count, isDirected }: LinkList, links: number, visit: LinkList['add']): void {
  for (let lap = 0; lap * count < links; lap++) {
    const reach = isDirected ? (lap >> 1) + 1 : lap + 1;
    const offset = isDirected && lap % 2 === 1 ? count - reach : reach;
    const inLap = Math.min(count, links - lap * count);
    // A last lap that is not full is spread evenly. One that goes straight across has only half as many pairs.
    const span = !isDirected && 2 * reach === count ? reach : count;
    for (let link = 0; link < inLap; link++) {
      // As an integer, which makes the remainder far cheaper.
      const a = ((link * span) / inLap) | 0;
      visit(a, (a + offset) % count);
    }
  }
}

/** Watts and Strogatz's. The links that stay are made first, so that a moved one cannot take their place. */
export const smallWorld: Model = (graph, links, random, rewire) => {
  const moved: number[] = [];
  eachLinkOfRing(graph, links, (a, b) => (random.next() < rewire ? moved.push(a) : graph.add(a, b)));
  for (const start of moved) {
    for (let misses = 0; ; misses++) {
      const a = misses < PATIENCE ? start : random.below(graph.count);
      const b = random.below(graph.count);
      if (a === b || graph.has(a, b)) continue;
      graph.add(a, b);
      break;
    }
  }
};

/** Barabási and Albert's: each object links to earlier ones, with a chance in proportion to the links that they have. */
export const scaleFree: Model = (graph, links, random) => {
  const ends = new Int32Array(2 * links);
  let made = 0;
  for (let a = 1; a < graph.count; a++) {
    const [wanted, known] = [Math.min(a, Math.round((links * (a + 1)) / graph.count) - made), 2 * made];
    for (let own = 0, misses = 0; own < wanted;) {
      const b = wanted === a ? own : known > 0 && misses < PATIENCE ? ends[random.below(known)] : random.below(a);
      misses++;
      if (graph.has(a, b)) continue;
      graph.add(a, b);
      ends[2 * made] = a;
      ends[2 * made++ + 1] = b;
      own++;
      misses = 0;
    }
  }
};
