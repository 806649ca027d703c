// Tells real pictures and recordings by their first bytes, so that no other file is ever put into a page.

export type MediaKind = 'image' | 'audio';

/* eslint-disable no-control-regex -- these are binary formats */
const SIGNATURES: readonly (readonly [type: `${MediaKind}/${string}`, start: RegExp])[] = [
  ['image/png', /^\x89PNG\r\n\x1a\n[^]{4}IHDR/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF[^]{4}WEBP/],
  ['image/bmp', /^BM[^]{12}[\x0c\x28\x34\x38\x6c\x7c]\0\0\0/],
  // A browser runs no script of an SVG that it shows as a picture, and fetches nothing for it.
  ['image/svg+xml', /^(\xef\xbb\xbf)?(\s|<\?[^>]*>|<!--([^-]|-[^-])*-->|<!DOCTYPE svg[^>[]*>)*<svg[\s>]/],
  ['audio/wav', /^RIFF[^]{4}WAVE/],
  ['audio/ogg', /^OggS\0/],
  ['audio/flac', /^fLaC/],
  ['audio/mp4', /^[^]{4}ftypM4A /],
  ['audio/mpeg', /^(ID3[\x02-\x04]|\xff[\xe2\xe3\xf2\xf3\xfa\xfb])/],
];
/* eslint-enable no-control-regex */

export const FORMATS: Readonly<Record<MediaKind, string>> = {
  image: 'a PNG, JPEG, GIF, WebP, BMP or SVG picture',
  audio: 'a WAV, MP3, Ogg, FLAC or M4A recording',
};

/** Undefined if the bytes are no such file. */
export function mediaTypeOf(bytes: Uint8Array, kind: MediaKind): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 2048));
  return SIGNATURES.find(([type, signature]) => type.startsWith(kind) && signature.test(start))?.[0];
}
