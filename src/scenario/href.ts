// Names of files as a scenario writes them.

/** A `%` that starts no escape stands for itself. */
export function decodedHref(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}
