// Makes a fresh clone ready for `npm start` and `npm test`: installs what is missing, then builds.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isInstalled = changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json');

// `npm ci` ends by building, through the `prepare` script.
execSync(isInstalled ? 'node scripts/build.mjs' : 'npm ci --include=dev', { stdio: 'inherit' });
