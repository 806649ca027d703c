// esbuild puts these in place of the built-ins that p2 calls (scripts/p2-options.cjs).
import { cos, pow, sin } from '../math/portable.ts';

export { cos as 'Math.cos', pow as 'Math.pow', sin as 'Math.sin' };
