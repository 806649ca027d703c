// What the editor's page and its frames may load, as content security policies. A frame is bound by both.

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
 * ajv compiles its validators with `Function`, and a served page listens for changes. Only the page's policy can keep
 * a frame from going to another address, which `default-src` does here.
 */
export const PAGE_POLICY = `${NO_NETWORK}; script-src 'unsafe-inline' 'unsafe-eval' 'wasm-unsafe-eval'; connect-src 'self'`;

/**
 * Without `unsafe-eval`, a snippet cannot get at the frame's globals through a function's `constructor`.
 * `wasm-unsafe-eval` allows only WebAssembly, which the physics compiles from bytes.
 */
export const FRAME_POLICY = `${NO_NETWORK}; script-src 'unsafe-inline' 'wasm-unsafe-eval'`;
