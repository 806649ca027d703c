// Reads the values of flags.
import { InvalidArgumentError } from 'commander';
import { UsageError } from './errors.ts';

/** Without the quotes that cmd.exe or a copy from a document leaves around it, and with a plain minus for a sign. */
function asMeant(typed: string): string {
  return typed
    .replace(/^\s*['\u2018\u201C]([^]*)['\u2019\u201D]\s*$/, '$1')
    .replace(/(?<=^\s*|[=:,]\s*)\u2212(?=[\d.])/g, '-');
}

/** A word processor turns the two hyphens of a flag into a dash. */
export function demandPlainFlags(words: readonly string[]): void {
  const word = words.find((each) => /^[\u2013\u2014]-?[a-z][a-z-]*(=|$)/.test(each));
  if (word) throw new UsageError(`${word} begins with a dash. Type two hyphens: ${word.replace(/^.-?/, '--')}`);
}

export function wholeNumber(least = -Infinity, most = Infinity): (text: string) => number {
  return (typed) => {
    const text = asMeant(typed);
    const value = /^\s*[+-]?\d+(\.0*|(\.\d+)?e\+?\d+)?\s*$/i.test(text) ? Number(text) : NaN;
    // 1.000 is one in some countries, and a thousand in others.
    if (Number.isSafeInteger(value) && value >= least && value <= most && !/\.000\s*$/.test(text)) return value;
    const range = most < Infinity ? ` from ${least} to ${most}` : least > -Infinity ? ` of at least ${least}` : '';
    throw new InvalidArgumentError(`It must be a whole number${range}, in plain digits.`);
  };
}

export function seconds(text: string): number {
  if (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0, such as 30 or 0.5.');
}

export function setting(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=([^]*)$/.exec(asMeant(text)) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be NAME=VALUE, or ID.property=VALUE.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is set twice.`);
  return { ...earlier, [name]: value };
}

export function variation(text: string, earlier: Readonly<Record<string, string>> = {}): Record<string, string> {
  const [, name, values] = /^\s*([^=]*[^=\s])\s*=(\s*\S[^]*)$/.exec(asMeant(text)) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be NAME=FROM:TO:STEP, or NAME=A,B,C.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`${name} is varied twice.`);
  return { ...earlier, [name]: values };
}

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export function shard(text: string): Shard {
  const [, index, count] = (/^\s*(\d{1,9})\/(\d{1,9})\s*$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be I/N with I from 1 to N, such as 3/10.');
}

export function names(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...(text.match(/[^,\s]+/g) ?? [])];
}

export function namedFile(
  text: string,
  earlier: readonly (readonly [string, string])[] = [],
): (readonly [string, string])[] {
  const [, name, path] = /^\s*([^=]*[^=\s])\s*=\s*(\S[^]*)$/.exec(asMeant(text)) ?? [];
  if (name === undefined) throw new InvalidArgumentError('It must be NAME=FILE, such as Person=people.csv.');
  return [...earlier, [name, path]];
}
