#!/usr/bin/env node
// Starts the command line, which is minified since parsing it is a large part of a short run.
import { createRequire } from 'node:module';

// Source maps must be on before the code is loaded.
process.setSourceMapsEnabled(process.argv.includes('--debug'));
createRequire(import.meta.url)('./command.js');
