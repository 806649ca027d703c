// What is too large for `localStorage`, in IndexedDB: the files that were opened with a draft, and the pictures.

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

async function transact<T>(mode: IDBTransactionMode, work: (table: IDBObjectStore) => IDBRequest): Promise<T> {
  const transaction = (await (database ??= openDatabase())).transaction(TABLE, mode);
  const request = work(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result as T);
    transaction.onabort = () => reject(new Error('Not stored', { cause: transaction.error }));
  });
}

/** Undefined also where the browser allows no storage. */
export function recall<T>(key: string): Promise<T | undefined> {
  return transact<T>('readonly', (table) => table.get(key)).catch(() => undefined);
}

/** Undefined removes the value. Resolves to whether the browser has done it. */
export function keep(key: string, value: unknown): Promise<boolean> {
  return transact('readwrite', (table) => (value === undefined ? table.delete(key) : table.put(value, key))).then(
    () => true,
    () => false,
  );
}
