// Where in a project a file goes that comes without its folder.
import type { Attachments, FileChanges, Project } from '../project.ts';
import { baseName, relativePath, resolvePath } from './paths.ts';

/** The file of the project that one of this path is a newer version of, if any. Throws if that is not clear. */
export function olderVersionOf(path: string, { path: scenario, attachments }: Project): string | undefined {
  const exact = resolvePath(path, scenario);
  if (Object.hasOwn(attachments, exact)) return exact;
  const namesakes = Object.keys(attachments).filter((each) => `/${each}`.endsWith(`/${path}`));
  if (namesakes.length < 2) return namesakes.at(0);
  const names = namesakes.map((each) => relativePath(each, scenario)).join(' or ');
  throw new Error(`${path} could replace ${names}. Open it in its folder, or delete the old file first.`);
}

/** Each file replaces its older version, or else goes beside the scenario. */
export function placed(files: Attachments, project: Project): Attachments {
  const placeOf = (path: string): string => {
    const place = olderVersionOf(path, project) ?? resolvePath(path, project.path);
    if (place.toLowerCase() !== project.path.toLowerCase()) return place;
    throw new Error(`${path} has the name of this scenario, but does not begin with <SimulationScenario>.`);
  };
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [placeOf(path), content]));
}

/** A scenario that comes under the name of the open one is taken for its newer version, and gets copies of its files. */
export function inheriting(project: Project, open: Project | undefined): Project {
  if (open === undefined || project.path !== baseName(open.path)) return project;
  return { ...project, path: open.path, attachments: { ...open.attachments, ...placed(project.attachments, open) } };
}

/** Moves each of the `spare` files to where the compiler has `missed` one of its name. */
export function movesToMissed(
  attachments: Attachments,
  spare: readonly string[],
  missed: readonly string[],
): FileChanges {
  // A picture is looked for in several folders, and the plainest will do.
  const wanted = missed.toSorted((a, b) => a.length - b.length);
  const moves = spare.flatMap((path): [string, string | null][] => {
    const isOnlyOne = spare.filter((other) => baseName(other) === baseName(path)).length === 1;
    const place = wanted.find((each) => baseName(each) === baseName(path));
    return isOnlyOne && place !== undefined
      ? [
          [path, null],
          [place, attachments[path]],
        ]
      : [];
  });
  return Object.fromEntries(moves);
}
