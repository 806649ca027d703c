// Where a folder's runs come from. Those of two origins share a table only after a rerun has shown that they agree.

export interface Origin {
  /** The release. */
  readonly aorsim: string;
  /** The digest of the scenario's text. */
  readonly scenario: string;
}

/** What is known of one file of the journal. */
export interface JournalFile extends Origin {
  readonly name: string;
  /** The files of other origins whose runs this one's origin has repeated. */
  readonly checked: readonly string[];
  runs: number;
  okRuns: number;
}

export const isSameOrigin = (a: Origin, b: Origin): boolean => a.aorsim === b.aorsim && a.scenario === b.scenario;

/** The files with runs that are neither from `origin` nor known to agree with it. */
export function uncheckedBy(origin: Origin, files: readonly JournalFile[]): JournalFile[] {
  const own = files.filter((file) => isSameOrigin(file, origin));
  const known = new Set(own.flatMap(({ name, checked }) => [name, ...checked]));
  return files.filter(({ name, runs }) => runs > 0 && !known.has(name));
}

/** Each once, oldest first. */
export function originsOf(files: readonly JournalFile[]): Origin[] {
  return [...new Map(files.map(({ aorsim, scenario }) => [`${aorsim} ${scenario}`, { aorsim, scenario }])).values()];
}

/** The latest origin that all runs are from or agree with. Folders that were merged may have none. */
export function commonOrigin(files: readonly JournalFile[]): Origin | undefined {
  return originsOf(files).findLast((origin) => uncheckedBy(origin, files).length === 0);
}

/** To follow "made by". */
export function originText({ aorsim, scenario }: Origin, current: Origin): string {
  return `aorsim ${aorsim}${scenario === current.scenario ? '' : ' before the scenario was changed'}`;
}
