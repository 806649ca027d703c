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

/** 0 where the value is, as in an empty lane. */
// @inline
export function reciprocal(value: v128): v128 {
  return v128.and(f64x2.div(f64x2.splat(1), value), f64x2.gt(value, f64x2.splat(0)));
}
