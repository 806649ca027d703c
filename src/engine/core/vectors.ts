// Arithmetic on two lanes of 64 bits.

// @inline
export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

// @inline
export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

// @inline
export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

/** a b + c d */
// @inline
export function dot(a: v128, b: v128, c: v128, d: v128): v128 {
  return add(mul(a, b), mul(c, d));
}

/** a b - c d */
// @inline
export function cross(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

/** The first lanes of the two, and their second. So two points become their x and their y, and back. */
// @inline
export function lefts(a: v128, b: v128): v128 {
  return f64x2.shuffle(a, b, 0, 2);
}

// @inline
export function rights(a: v128, b: v128): v128 {
  return f64x2.shuffle(a, b, 1, 3);
}

// @inline
export function xOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0);
}

// @inline
export function yOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 1);
}

// @inline
export function scaled(vector: v128, factor: f64): v128 {
  return mul(vector, f64x2.splat(factor));
}

/** Turned by a right angle, counter-clockwise. */
// @inline
export function perpendicular(vector: v128): v128 {
  return f64x2.shuffle(f64x2.neg(vector), vector, 1, 2);
}

// @inline
export function sumOf(vector: v128): f64 {
  return xOf(vector) + yOf(vector);
}

// @inline
export function lengthOf(vector: v128): f64 {
  return sqrt(sumOf(mul(vector, vector)));
}

/** 0 where the value is, as in an empty lane. */
// @inline
export function reciprocal(value: v128): v128 {
  return v128.and(f64x2.div(f64x2.splat(1), value), f64x2.gt(value, f64x2.splat(0)));
}
