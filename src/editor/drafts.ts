// Work in progress. Each draft has a key of its own in `localStorage`, so that none replaces another, and is written
// at each keystroke, before any of its code can run.
import type { Attachments, Project } from './project.ts';
import { keep, recall } from './store.ts';

const PREFIX = 'aorsim-draft-';

export interface Draft {
  readonly id: string;
  readonly path: string;
  readonly text: string;
  /** Milliseconds since 1970. */
  readonly changedAt: number;
}

function parse(json: string | null): Draft | undefined {
  try {
    const draft = JSON.parse(json ?? '') as Draft;
    return typeof draft.text === 'string' ? draft : undefined;
  } catch {
    return undefined;
  }
}

export class Drafts {
  /** Those that the browser would not store. They last as long as the page. */
  private readonly unstored = new Map<string, Draft>();
  private readonly attachments = new Map<string, Attachments>();
  /** The ids of those whose attachments it would not store. */
  private readonly incomplete = new Set<string>();
  private readonly onRefusal: () => void;

  /** `onOutsideChange` is told of what another tab does, and `onRefusal` when the browser has not stored attachments. */
  constructor(onOutsideChange: () => void, onRefusal: () => void) {
    this.onRefusal = onRefusal;
    addEventListener('storage', ({ key }) => key?.startsWith(PREFIX) && onOutsideChange());
    addEventListener(
      'beforeunload',
      (event) => this.unstored.size + this.incomplete.size > 0 && event.preventDefault(),
    );
  }

  /** The newest first. */
  all(): Draft[] {
    const keys = withStorage((storage) => Object.keys(storage)) ?? [];
    const stored = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
    return [...new Set([...this.unstored.keys(), ...stored])]
      .flatMap((id) => this.get(id) ?? [])
      .sort((a, b) => b.changedAt - a.changedAt);
  }

  get(id: string): Draft | undefined {
    return this.unstored.get(id) ?? parse(withStorage((storage) => storage.getItem(PREFIX + id)) ?? null);
  }

  isStored(id: string): boolean {
    return !this.unstored.has(id) && !this.incomplete.has(id);
  }

  async projectOf({ id, path, text }: Draft): Promise<Project> {
    return { path, text, attachments: this.attachments.get(id) ?? (await recall<Attachments>(PREFIX + id)) ?? {} };
  }

  /** Returns the new draft's id. */
  add(project: Project): string {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.write(id, project);
    this.attach(id, project.attachments);
    return id;
  }

  write(id: string, { path, text }: Project): void {
    const draft: Draft = { id, path, text, changedAt: Date.now() };
    this.unstored.set(id, draft);
    withStorage((storage) => {
      storage.setItem(PREFIX + id, JSON.stringify(draft));
      this.unstored.delete(id);
    });
  }

  attach(id: string, attachments: Attachments): void {
    this.attachments.set(id, attachments);
    this.incomplete.delete(id);
    if (Object.keys(attachments).length === 0) return;
    void keep(PREFIX + id, attachments).then((isKept) => {
      if (isKept || !this.attachments.has(id)) return;
      this.incomplete.add(id);
      this.onRefusal();
    });
  }

  remove(id: string): void {
    this.unstored.delete(id);
    this.attachments.delete(id);
    this.incomplete.delete(id);
    withStorage((storage) => storage.removeItem(PREFIX + id));
    void keep(PREFIX + id, undefined);
  }
}

/** Undefined if the storage is full or forbidden. */
export function withStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}
