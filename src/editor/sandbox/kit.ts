// All that a scenario needs to run, as one script: in the editor's frames, in their workers, and in an exported page.
// The build names it `aorsimKit`.
export { startPage } from '../../player/index.ts';
export * as runtime from '../../runtime/index.ts';
export { serveEditor, show } from './inside.ts';
export { postPicture } from './picture.ts';
