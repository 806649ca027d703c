#!/usr/bin/env node
// Starts the command line, which is minified and cached since compiling it is a large part of a short run.
import { createRequire } from 'node:module';
import { runBundle } from './code-cache.ts';

const load = createRequire(import.meta.url);
if (process.argv.includes('--debug')) {
  // Source maps must be on before the code is loaded, and only Node's own loader finds them.
  process.setSourceMapsEnabled(true);
  load('./command.js');
} else runBundle(load.resolve('./command.js'));
