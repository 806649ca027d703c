// A shipped scenario by its name. A checkpoint of it goes on under the text that it was made from, whichever release's.
import { existsSync, readdirSync } from 'node:fs';
import type { Model } from '../aor/api/simulation.ts';
import { unframe } from '../aor/snapshot/file.ts';
import { link, translate, type Source } from '../compiler/compile.ts';
import { packagePath, readSource } from './files.ts';

/** It has a folder for each earlier release, with the scenarios that it shipped. */
const ARCHIVE = 'earlier-scenarios';

type Options = Pick<Source, 'maxObjects' | 'guardLoops'>;

/** Its checkpoints record the name. */
export function markShipped(model: Model, name: string): Model {
  model.definition.shippedAs = name;
  return model;
}

/** The earlier text that `snapshot` was made from, if there is one; else `model`, which has today's. */
export function modelOfSnapshot(model: Model, snapshot: Uint8Array, options: Options = {}): Model {
  const { shippedAs: name, identity: today } = model.definition;
  if (name === undefined) return model;
  const { identity } = unframe(snapshot, model.definition).heading;
  if (identity === today) return model;
  const files = readdirSync(packagePath(ARCHIVE)).map((release) => packagePath(ARCHIVE, release, `${name}.xml`));
  for (const file of files.filter((each) => existsSync(each))) {
    const earlier = link(translate({ ...readSource(file), ...options }));
    if (earlier.definition.identity === identity) return markShipped(earlier, name);
  }
  return model;
}

/** For the library. */
export function shippedModel(name: string): Model {
  const model = markShipped(link(translate(readSource(name))), name);
  return {
    ...model,
    restore: (snapshot, options) =>
      (options?.edited ? model : modelOfSnapshot(model, snapshot)).restore(snapshot, options),
  };
}
