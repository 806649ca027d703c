// The files that the user picks or drops, each with its path in the folder that it came with.

export interface Picked {
  readonly path: string;
  readonly file: File;
}

export const MOST_FILES = 2000;
export const TOO_MANY = 'A project may have at most 2,000 files. Open a smaller folder.';

/** What systems and tools leave in a folder. */
export const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^./]|(__MACOSX|node_modules)(\/|$)|Thumbs\.db$)/.test(path);

export const pickedFrom = (files: Iterable<File>): Picked[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));

async function gather(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
  if (isClutter(entry.name)) return;
  if (picked.length > MOST_FILES) throw new Error(TOO_MANY);
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return void picked.push({ path: entry.fullPath.slice(1), file });
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch())
    for (const each of batch) await gather(each, picked);
}

async function filesIn({ items }: DataTransfer): Promise<Picked[]> {
  // The items are emptied once the event is over, so all is asked for before the first wait.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const picked = pickedFrom(dropped.flatMap(({ entry, file }) => (file && !entry?.isDirectory ? file : [])));
  for (const { entry } of dropped) if (entry?.isDirectory) await gather(entry, picked);
  return picked;
}

const reasonOf = (error: unknown): string =>
  error instanceof DOMException
    ? 'This browser gives no access to a folder that is dropped here. Use Open folder.'
    : (error as Error).message;

/** Takes drops of files and Ctrl-S from the browser, in this window. `onDrop` gets the files, or why there are none. */
export function takeOverFileGestures(onDrop: (dropped: Picked[] | string) => void, onSave: () => void): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === 'drop') void filesIn(event.dataTransfer).catch(reasonOf).then(onDrop);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== 's') return;
    event.preventDefault();
    event.stopPropagation();
    onSave();
  };
  // Ahead of CodeMirror, which would paste a dropped file into the text, and of a game that listens to S.
  addEventListener('dragover', onDrag, { capture: true });
  addEventListener('drop', onDrag, { capture: true });
  addEventListener('keydown', onKey, { capture: true });
}
