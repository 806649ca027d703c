// Finds the name that the author probably meant.
import { distance } from 'fastest-levenshtein';
import { usualWordHint } from './usual-words.ts';

const LISTED_AT_MOST = 12;

export function nearestName(wrong: string, candidates: Iterable<string>): string | undefined {
  let best: string | undefined;
  // Swapping two letters costs two edits, and a short name may have no more than that wrong.
  let bestCost = (wrong.length < 3 ? 1 : Math.max(2, Math.floor(wrong.length / 3))) + 1;
  for (const candidate of candidates) {
    const [a, b] = [wrong.toLowerCase(), candidate.toLowerCase()];
    const edits = distance(a, b);
    const isShuffled = edits === 2 && [...a].sort().join('') === [...b].sort().join('');
    const cost = isShuffled ? 1 : edits;
    if (cost < bestCost && cost < Math.max(a.length, b.length)) [best, bestCost] = [candidate, cost];
  }
  return best;
}

/** A hint that names the candidate that a usual word stands for, or the nearest, or, failing that, lists a few. */
export function suggest(wrong: string, candidates: Iterable<string>): string | undefined {
  const names = [...new Set(candidates)];
  const usual = usualWordHint(wrong, names);
  if (usual !== undefined) return usual;
  const nearest = nearestName(wrong, names);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return names.length > 0 && names.length <= LISTED_AT_MOST ? `Choose from: ${names.join(', ')}.` : undefined;
}
