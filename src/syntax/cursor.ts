// How an editor asks the compiler what may stand at a place in code.

/** The name that it writes there. */
export const CURSOR = 'aorsimCursor';

export interface Name {
  readonly name: string;
  readonly isFunction: boolean;
}
