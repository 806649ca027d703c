// Work in progress. Each draft has a key of its own in `localStorage`, so that none replaces another, and is written
// at each keystroke, before any of its code can run.
import { recallFiles, removeFiles, storeFiles } from './draft-files.ts';
import { withChanges, type FileChanges, type Project } from './project.ts';

const PREFIX = 'aorsim-draft-';
/** IndexedDB tells no other tab of a change, so a key that is set for a moment does. */
const FILE_NEWS = 'aorsim-changed-files';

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

export interface DraftsListener {
  /** Another tab has changed or deleted a draft, or with a null `id` all of them. `paths` are of its other files. */
  readonly onOutsideChange: (id: string | null, paths?: readonly string[]) => void;
  /** The browser has stored files, or has refused to. */
  readonly onStored: () => void;
}

export class Drafts {
  /** Those that the browser would not store. They last as long as the page. */
  private readonly unstored = new Map<string, Draft>();
  /** By id, the changes of files that are not stored yet, or were refused. */
  private readonly unstoredFiles = new Map<string, FileChanges>();
  /** The ids of those whose files it would not store. */
  private readonly incomplete = new Set<string>();
  private readonly listener: DraftsListener;

  constructor(listener: DraftsListener) {
    this.listener = listener;
    addEventListener('storage', ({ key, newValue }) => {
      if (key === null || key.startsWith(PREFIX)) listener.onOutsideChange(key?.slice(PREFIX.length) ?? null);
      if (key === FILE_NEWS && newValue) listener.onOutsideChange(...(JSON.parse(newValue) as [string, string[]]));
    });
    addEventListener(
      'beforeunload',
      (event) => this.unstored.size + this.unstoredFiles.size > 0 && event.preventDefault(),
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
    const before = this.unstoredFiles.get(id);
    const stored = await recallFiles(PREFIX + id).catch(() => ({}));
    return { path, text, attachments: withChanges(stored, { ...before, ...this.unstoredFiles.get(id) }) };
  }

  /** Returns the new draft's id. */
  add(project: Project): string {
    const id = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.write(id, project);
    this.writeFiles(id, project.attachments);
    return id;
  }

  write(id: string, { path, text }: Pick<Project, 'path' | 'text'>): void {
    const draft: Draft = { id, path, text, changedAt: Date.now() };
    this.unstored.set(id, draft);
    withStorage((storage) => {
      storage.setItem(PREFIX + id, JSON.stringify(draft));
      this.unstored.delete(id);
    });
  }

  /** What was refused earlier is tried again with them. */
  writeFiles(id: string, latest: FileChanges): void {
    if (Object.keys(latest).length === 0) return;
    const changes = { ...this.unstoredFiles.get(id), ...latest };
    this.unstoredFiles.set(id, changes);
    void storeFiles(PREFIX + id, changes)
      .then(
        () => this.noteStored(id, changes),
        () => void (this.unstoredFiles.has(id) && this.incomplete.add(id)),
      )
      .then(this.listener.onStored);
  }

  remove(id: string): void {
    for (const each of [this.unstored, this.unstoredFiles, this.incomplete]) each.delete(id);
    withStorage((storage) => storage.removeItem(PREFIX + id));
    removeFiles(PREFIX + id).catch(() => {});
  }

  private noteStored(id: string, changes: FileChanges): void {
    if (this.unstoredFiles.get(id) === changes) this.unstoredFiles.delete(id);
    this.incomplete.delete(id);
    withStorage((storage) => {
      storage.setItem(FILE_NEWS, JSON.stringify([id, Object.keys(changes)]));
      storage.removeItem(FILE_NEWS);
    });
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
