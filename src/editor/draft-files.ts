// The other files of a draft, in IndexedDB. Each has the key `[draft, path]`, so that no tab writes over another's files.
import type { Attachments, FileChanges } from './project.ts';
import { transact } from './store.ts';

/** An array sorts after any text. */
const allOf = (draft: string): IDBKeyRange => IDBKeyRange.bound([draft], [draft, []]);

function write(table: IDBObjectStore, draft: string, changes: FileChanges): void {
  for (const [path, content] of Object.entries(changes)) {
    if (content === null) table.delete([draft, path]);
    else table.put(content, [draft, path]);
  }
}

export function storeFiles(draft: string, changes: FileChanges): Promise<void> {
  return transact('readwrite', (table) => {
    write(table, draft, changes);
    // Otherwise it would wait for the page, which may be closing.
    table.transaction.commit();
  });
}

export function removeFiles(draft: string): Promise<void> {
  return transact('readwrite', (table) => [draft, allOf(draft)].forEach((key) => table.delete(key)));
}

/** Format 1, of release 0.1, has all files in one record under the draft's own key. */
function migrate(draft: string): Promise<void> {
  return transact('readwrite', (table) => {
    const request = table.get(draft) as IDBRequest<Attachments | undefined>;
    request.onsuccess = () => {
      write(table, draft, request.result ?? {});
      table.delete(draft);
    };
  });
}

export async function recallFiles(draft: string): Promise<Attachments> {
  // With no room to migrate it, the old record stays, and is read as it is.
  await migrate(draft).catch(() => {});
  const { old, keys, contents } = await transact('readonly', (table) => ({
    old: table.get(draft) as IDBRequest<Attachments | undefined>,
    keys: table.getAllKeys(allOf(draft)),
    contents: table.getAll(allOf(draft)) as IDBRequest<string[]>,
  }));
  const entries = keys.result.map((key, index): [string, string] => [(key as string[])[1], contents.result[index]]);
  return { ...old.result, ...Object.fromEntries(entries) };
}
