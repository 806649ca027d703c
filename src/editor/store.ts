// What is too large for `localStorage`, in IndexedDB: the other files of each draft, and the gallery's pictures.

const TABLE = 'values';
let database: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('aorsim-editor', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error('No storage', { cause: request.error }));
  });
}

/** Resolves to what `work` returns, once all that it has asked for is done. */
export async function transact<T>(mode: IDBTransactionMode, work: (table: IDBObjectStore) => T): Promise<T> {
  const transaction = (await (database ??= openDatabase())).transaction(TABLE, mode);
  const outcome = work(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(outcome);
    transaction.onabort = () => reject(new Error('Not stored', { cause: transaction.error }));
  });
}

/** Undefined also where the browser allows no storage. */
export function recall<T>(key: string): Promise<T | undefined> {
  return transact('readonly', (table) => table.get(key)).then(
    ({ result }) => result as T,
    () => undefined,
  );
}

/** For what can be made again, so it does no harm if the browser refuses. */
export function keep(key: string, value: unknown): void {
  transact('readwrite', (table) => table.put(value, key)).catch(() => {});
}
