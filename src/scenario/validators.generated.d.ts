// The build has ajv write the module, from `language/validated-schemas.ts`.
import type { ValidateFunction } from 'ajv';

export const VALIDATORS: ReadonlyMap<string, ValidateFunction>;
