// The paths of a project's files. They have `/` between their parts, and `..` only at their start.

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** With its final `/`; empty at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** What `name` means in the file `from`. */
export function resolvePath(name: string, from: string): string {
  const parts = from.split('/').slice(0, -1);
  for (const part of name.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** How the file `from` would name `path`. */
export function relativePath(path: string, from: string): string {
  const [parts, folders] = [path.split('/'), from.split('/').slice(0, -1)];
  while (folders.length > 0 && parts.length > 1 && folders[0] === parts[0])
    [parts, folders].forEach((each) => each.shift());
  return [...folders.map(() => '..'), ...parts].join('/');
}

/** Why a file cannot be so named beside the `others`, on some system or other. Null if it can. */
export function flawOfName(name: string, others: readonly string[]): string | null {
  if (/[:*?"<>|\p{Cc}]/u.test(name)) return 'A name cannot hold any of : * ? " < > |.';
  if (/^[\\/]|(^|[\\/])\.{0,2}$/.test(name)) return 'Give a name such as rules.js or media/ball.png.';
  const asFolder = (path: string): string => `${resolvePath(path, '').toLowerCase()}/`;
  const clash = others.find(
    (other) => asFolder(other).startsWith(asFolder(name)) || asFolder(name).startsWith(asFolder(other)),
  );
  return clash === undefined ? null : `The project has ${clash} already.`;
}
