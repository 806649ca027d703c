// Hands a file to the browser as a download.

/** Milliseconds for the browser to take a file over. */
const HANDOVER_TIME = 60_000;

export function saveFile(file: Blob, fileName: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), HANDOVER_TIME);
}
