// What each kind of page may load, as content security policies. A frame is bound by its own and by its page's.

const NO_NETWORK = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  'media-src data: blob:',
  'worker-src blob:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/**
 * Wherever a scenario runs: in a built or exported page, and in the editor's frame.
 * Without `unsafe-eval`, a snippet cannot get at the globals through a function's `constructor`.
 * `wasm-unsafe-eval` allows only WebAssembly, which the physics compiles from bytes.
 */
export const PLAYER_POLICY = `${NO_NETWORK}; script-src 'unsafe-inline' 'wasm-unsafe-eval'`;

/**
 * A served player or editor listens to its own server for changes. Only the editor's own policy can keep its frame from
 * going to another address, which `default-src` does here.
 */
export const SERVED_POLICY = `${PLAYER_POLICY}; connect-src 'self'`;
