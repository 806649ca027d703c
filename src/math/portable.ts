// Elementary functions that give the same bits in every JavaScript engine, which Math's own do not.
import stdlibAcos from '@stdlib/math-base-special-acos';
import stdlibAcosh from '@stdlib/math-base-special-acosh';
import stdlibAsin from '@stdlib/math-base-special-asin';
import stdlibAsinh from '@stdlib/math-base-special-asinh';
import stdlibAtan from '@stdlib/math-base-special-atan';
import stdlibAtan2 from '@stdlib/math-base-special-atan2';
import stdlibAtanh from '@stdlib/math-base-special-atanh';
import stdlibCbrt from '@stdlib/math-base-special-cbrt';
import stdlibCos from '@stdlib/math-base-special-cos';
import stdlibCosh from '@stdlib/math-base-special-cosh';
import stdlibExp from '@stdlib/math-base-special-exp';
import stdlibExpm1 from '@stdlib/math-base-special-expm1';
import stdlibLn from '@stdlib/math-base-special-ln';
import stdlibLog10 from '@stdlib/math-base-special-log10';
import stdlibLog1p from '@stdlib/math-base-special-log1p';
import stdlibLog2 from '@stdlib/math-base-special-log2';
import stdlibPow from '@stdlib/math-base-special-pow';
import stdlibSin from '@stdlib/math-base-special-sin';
import stdlibSinh from '@stdlib/math-base-special-sinh';
import stdlibTan from '@stdlib/math-base-special-tan';
import stdlibTanh from '@stdlib/math-base-special-tanh';

type Unary = (x: number) => number;

export const acos: Unary = stdlibAcos;
export const acosh: Unary = stdlibAcosh;
export const asin: Unary = stdlibAsin;
export const asinh: Unary = stdlibAsinh;
export const atan: Unary = stdlibAtan;
export const atanh: Unary = stdlibAtanh;
export const cbrt: Unary = stdlibCbrt;
export const cos: Unary = stdlibCos;
export const cosh: Unary = stdlibCosh;
export const exp: Unary = stdlibExp;
export const expm1: Unary = stdlibExpm1;
export const log10: Unary = stdlibLog10;
export const log1p: Unary = stdlibLog1p;
export const log2: Unary = stdlibLog2;
export const sin: Unary = stdlibSin;
export const sinh: Unary = stdlibSinh;
export const tan: Unary = stdlibTan;
export const tanh: Unary = stdlibTanh;
export const log: Unary = stdlibLn;
export const atan2: (y: number, x: number) => number = stdlibAtan2;

/** As `Math.pow`. Squares are the common case, and a product is both exact and quick. */
export function pow(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  return exponent === 0 ? 1 : stdlibPow(base, exponent);
}

/** As `Math.hypot`, for lengths whose squares neither overflow nor vanish. */
export function hypot(...sides: number[]): number {
  let sum = 0;
  for (const side of sides) sum += side * side;
  return Math.sqrt(sum);
}
