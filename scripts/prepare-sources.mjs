// Makes the two files of src/ that are compiled from others, where they are out of date. The build and jest start with it.
import { buildCore } from './build-core.mjs';
import { buildValidators } from './build-validators.mjs';

export default async function prepareSources() {
  await buildCore();
  await buildValidators();
}
