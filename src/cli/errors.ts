// The failures that only the command line knows.

/** A wrong command line, which ends with status 2. */
export class UsageError extends Error {}

/** A file other than the scenario that cannot be used, which ends with status 1. */
export class InputError extends Error {}
