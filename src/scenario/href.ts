// Names of files as a scenario writes them.

/** A `%` that starts no escape stands for itself. */
export function decodedHref(href: string): string {
  try {
    return decodeURIComponent(href);
  } catch {
    return href;
  }
}

/** Whether it has a scheme or a host. A single letter is a drive of Windows. */
export const isRemote = (href: string): boolean => /^([a-z][a-z\d+.-]+:|[/\\]{2})/i.test(href);

/** What `reference` means under `base`, by RFC 3986. Both may be relative, so `..` stays for whoever finds the file. */
export function resolveReference(reference: string, base: string): string {
  if (reference === '') return base;
  const path = /(^|\/)\.\.?$/.test(reference) ? `${reference}/` : reference;
  const isAbsolute = isRemote(path) || (/^([a-z]:|[/\\])/i.test(path) && !isRemote(base));
  return isAbsolute ? path : base.slice(0, Math.max(base.lastIndexOf('/'), base.lastIndexOf('\\')) + 1) + path;
}
