// `npm run test:unit`: the tests that run in their own process, without those that take long.
import all from './jest.config.js';

const FOLDERS =
  'aor codegen defaults editor engine kinematics legacy math perception physics2d player record scenario snapshot synchronizer view';
const SLOW = [
  ...['aor/neighbours', 'codegen/fast-forms', 'perception/verlet-lists', 'player/time'],
  ...['engine/overlaps', 'engine/properties', 'engine/second-opinion', 'engine/stock'],
  ...['snapshot/caches', 'snapshot/format', 'snapshot/meddling', 'snapshot/shipped'],
];
const NEED_PROGRAMS = ['scenario/xmllint', 'snapshot/earlier-scenarios', 'snapshot/edited'];

export default {
  ...all,
  roots: FOLDERS.split(' ').map((folder) => `<rootDir>/test/${folder}`),
  testPathIgnorePatterns: [...SLOW, ...NEED_PROGRAMS].map((name) => `/test/${name}\\.test\\.ts$`),
  // By default jest leaves one core idle.
  maxWorkers: '100%',
};
