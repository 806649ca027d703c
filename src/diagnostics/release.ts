// The version of this package, for code that cannot read package.json, as in a page. A test holds the two equal.

/** Runs are the same only within one release. */
export const RELEASE = '0.2.0';
