import { constants, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { inflateBase64 } from '../../src/math/inflate.ts';

const roundTrip = (bytes: Uint8Array, level: number): Uint8Array =>
  inflateBase64(deflateRawSync(bytes, { level, strategy: constants.Z_FIXED }).toString('base64'), bytes.length);

test('it undoes zlib for noise, for repeats of any length and distance, and for stored blocks', () => {
  const piece = fc.tuple(fc.uint8Array({ maxLength: 400, size: 'max' }), fc.integer({ min: 1, max: 20 }));
  const property = fc.property(fc.array(piece), fc.constantFrom(0, 9), (pieces, level) => {
    const once = pieces.flatMap(([bytes, times]) => Array.from({ length: times }, () => [...bytes]).flat());
    const bytes = Uint8Array.from([...once, ...once]);
    expect(Buffer.compare(roundTrip(bytes, level), bytes)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
