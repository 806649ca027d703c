// What a benchmark is asked for on its command line.

const words = process.argv.slice(2);

/** One round at small sizes, to see that a benchmark works before waiting for it. Its figures compare with nothing. */
export const isQuick = words.includes('--quick');

/** The cases that are named, or else all. Any other word ends the process. */
export function chosenCases(cases = {}) {
  const [known, names] = [Object.keys(cases), words.filter((word) => word !== '--quick')];
  if (names.every((name) => known.includes(name))) return names.length > 0 ? names : known;
  console.error(`${known.length > 0 ? `The cases are ${known.join(', ')}. ` : ''}The only option is --quick.`);
  process.exit(2);
}
