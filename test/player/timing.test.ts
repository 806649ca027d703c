// The parts of the player that need no page.
import { readAddress, writeAddress } from '../../src/player/settings/address.ts';
import { Pace } from '../../src/player/pace.ts';

describe('the pace', () => {
  test.each([20, 60, 144])('makes the same steps due in ten seconds at %i frames a second', (frameRate) => {
    const pace = new Pace();
    let steps = 0;
    for (let frame = 0; frame <= 10 * frameRate; frame++) steps += pace.take((1000 * frame) / frameRate, 33.35);
    expect(steps).toBe(333);
  });

  test('does not make up for the time that a tab was hidden', () => {
    const pace = new Pace();
    pace.take(0, 100);
    expect(pace.take(3_600_000, 100)).toBeLessThan(100);
  });
});

describe('an address', () => {
  test('holds a seed and settings', () => {
    expect(readAddress('#seed=7&g=1e+1&3.label=a%20b')).toEqual({ seed: 7, set: { g: '1e+1', '3.label': 'a b' } });
    expect(readAddress('')).toEqual({ set: {} });
  });

  test('gives back what was written into it, also a variable that is called seed', () => {
    const setup = { seed: 3, set: { seed: '9', big: '1e+21', '-4.label': 'a&b=c #%' } };
    expect(readAddress(writeAddress(setup))).toEqual(setup);
  });

  test('with a seed that is no whole number is refused', () => {
    expect(() => readAddress('#seed=')).toThrow('seed must be a whole number');
  });
});
