// The frame of a snapshot: a signature, the format, a checksum, and a heading that can be read without the scenario.
import { ScenarioError } from '../../diagnostics/diagnostic.ts';
import { crc32 } from '../../math/crc.ts';
import type { SettingValue } from '../api/values.ts';
import type { ModelDefinition } from '../definition.ts';

export const FORMAT = 2;
const SIGNATURE = '\x89aorsim\n';

/** Offsets of 32-bit numbers, lowest byte first. The checksum covers all that follows it. */
const At = { format: 8, checksum: 12, headingLength: 16, heading: 20 };

export interface Heading {
  /** The version of aorsim that wrote it. Format 1 has none. */
  readonly release?: string;
  readonly scenario: string;
  readonly identity: string;
  /** The name by which a shipped scenario was asked for. */
  readonly shippedAs?: string;
  /** The kind of space. Format 1 has none. */
  readonly space?: string;
  readonly seed: number;
  readonly step: number;
  readonly lastStep: number;
  /** The settings of globals and parameters that the run began with. */
  readonly set: Readonly<Record<string, SettingValue>>;
  readonly size: readonly [xMax: number, yMax: number, zMax: number];
  readonly maxObjects: number;
  readonly maxEvents: number;
  /** How far the command had written its log and tables. The kernel never reads it. */
  readonly outputs?: unknown;
}

/** Without `place` it concerns the scenario as a whole, and so stands at its root. */
export function checkpointError(
  { places }: ModelDefinition,
  problem: 'damaged' | 'newer' | 'foreign' | 'unsavable',
  message: string,
  hint?: string,
  place = 0,
): ScenarioError {
  const [file, line, column] = places[place];
  const code = `checkpoint-${problem}`;
  return new ScenarioError([{ severity: 'error', code, message, file, line, column, ...(hint ? { hint } : {}) }]);
}

export function frame(heading: Heading, state: Uint8Array): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(heading));
  const bytes = new Uint8Array(At.heading + text.length + state.length);
  const view = new DataView(bytes.buffer);
  bytes.set(Array.from(SIGNATURE, (character) => character.charCodeAt(0)));
  bytes.set(text, At.heading);
  bytes.set(state, At.heading + text.length);
  view.setUint32(At.format, FORMAT, true);
  view.setUint32(At.headingLength, text.length, true);
  view.setUint32(At.checksum, crc32(bytes.subarray(At.headingLength)), true);
  return bytes;
}

/** Throws a `ScenarioError` unless the bytes are a sound snapshot, of whichever scenario. */
export function unframe(given: Uint8Array, definition: ModelDefinition): { heading: Heading; state: Uint8Array } {
  const bytes = ArrayBuffer.isView(given) ? given : new Uint8Array(given);
  if (String.fromCharCode(...bytes.subarray(0, At.format)) !== SIGNATURE)
    throw checkpointError(definition, 'damaged', 'This is not a checkpoint of aorsim');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const format = bytes.length < At.heading ? 0 : view.getUint32(At.format, true);
  if (format > FORMAT) {
    const message = `This checkpoint has format ${format}, and this release of aorsim reads only up to format ${FORMAT}`;
    throw checkpointError(definition, 'newer', message, 'Open it with a newer release.');
  }
  if (format === 0 || view.getUint32(At.checksum, true) !== crc32(bytes.subarray(At.headingLength)))
    throw checkpointError(definition, 'damaged', 'This checkpoint is damaged or cut short: its checksum is wrong');
  const end = At.heading + view.getUint32(At.headingLength, true);
  const heading = JSON.parse(new TextDecoder().decode(bytes.subarray(At.heading, end))) as Heading;
  return { heading, state: bytes.subarray(end) };
}

/** Throws a `ScenarioError` unless it was made from this very text, or from a shipped scenario of the same name. */
export function demandOwnScenario(heading: Heading, definition: ModelDefinition): void {
  if (heading.identity === definition.identity) return;
  if (heading.shippedAs !== undefined && heading.shippedAs === definition.shippedAs) return;
  const which = heading.scenario === definition.name ? 'another version of' : 'another scenario,';
  const hint = 'If this is that scenario after a correction or an upgrade, add --edited, or edited: true in restore.';
  throw checkpointError(definition, 'foreign', `This checkpoint belongs to ${which} ${heading.scenario}`, hint);
}
