// Plays the notes of a `MidiSound` on a small synthesizer, which has one voice for each family of General MIDI.
import type { Tune } from '../../scenario/user-interface/presentation-types.ts';

export interface Tone {
  readonly hertz: number;
  /** In seconds. */
  readonly start: number;
  readonly length: number;
  /** From 0 to 1. */
  readonly loudness: number;
}

/** What sonification maps make of an event. */
export type Shaping = Partial<Record<'note' | 'volume' | 'duration' | 'instrumentNo', number>>;

/** By family: the wave, and whether the tone dies away as that of a struck or plucked instrument does. */
const VOICES: readonly (readonly [OscillatorType | 'noise', boolean])[] = [
  ['triangle', true],
  ['sine', true],
  ['triangle', false],
  ['sawtooth', true],
  ['triangle', true],
  ['sawtooth', false],
  ['sawtooth', false],
  ['sawtooth', false],
  ['square', false],
  ['sine', false],
  ['square', false],
  ['triangle', false],
  ['sine', false],
  ['square', true],
  ['sine', true],
  ['noise', true],
];
/** Leaves room for several tones at once. */
const GAIN = 0.2;
const ATTACK_SECONDS = 0.008;

const inMidiRange = (value: number): number => Math.min(127, Math.max(0, value));

/** With a `duration` in milliseconds, the notes are stretched to fill it. */
export function tonesOf({ notes }: Tune, { note: shift = 0, volume: factor = 1, duration }: Shaping): Tone[] {
  const total = notes.reduce((sum, [, ms]) => sum + ms, 0);
  const secondsPerMs = (duration === undefined || total === 0 ? 1 : Math.max(0, duration) / total) / 1000;
  let start = 0;
  return notes.map(([note, ms, volume]) => {
    const hertz = 440 * 2 ** ((inMidiRange(note + shift) - 69) / 12);
    const tone = { hertz, start, length: ms * secondsPerMs, loudness: inMidiRange(volume * factor) / 127 };
    start += tone.length;
    return tone;
  });
}

function noise(audio: AudioContext): AudioScheduledSourceNode {
  const buffer = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  return new AudioBufferSourceNode(audio, { buffer, loop: true });
}

export function playTune(audio: AudioContext, tune: Tune, shaping: Shaping): void {
  const [type, diesAway] = VOICES[inMidiRange(shaping.instrumentNo ?? tune.instrumentNo) >> 3];
  for (const { hertz, start, length, loudness } of tonesOf(tune, shaping)) {
    if (length < 2 * ATTACK_SECONDS) continue;
    const source = type === 'noise' ? noise(audio) : new OscillatorNode(audio, { type, frequency: hertz });
    const envelope = new GainNode(audio, { gain: 0 });
    const from = audio.currentTime + start;
    envelope.gain.setValueAtTime(0, from).linearRampToValueAtTime(GAIN * loudness, from + ATTACK_SECONDS);
    envelope.gain.setTargetAtTime(0, from + (diesAway ? ATTACK_SECONDS : 0.85 * length), length / (diesAway ? 4 : 30));
    source.connect(envelope).connect(audio.destination);
    source.start(from);
    source.stop(from + length);
  }
}
