// What the editor and a sandboxed frame say to each other.
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Picked } from '../files/dropped.ts';

export interface PictureOptions {
  readonly isDark: boolean;
  readonly language: string;
}

/** `model` is a compiled program's. */
export type Request =
  | { readonly kind: 'show'; readonly model: string }
  | { readonly kind: 'draw'; readonly model: string; readonly options: PictureOptions }
  | { readonly kind: 'ping' };

export type Reply =
  | { readonly kind: 'ready' | 'shown' | 'save' }
  | { readonly kind: 'drop'; readonly dropped: readonly Picked[] | string }
  | { readonly kind: 'drawn'; readonly picture: Blob | null }
  | { readonly kind: 'pong'; readonly diagnostics: readonly Diagnostic[] };
