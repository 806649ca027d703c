// How esbuild must bundle p2, for the package and for the tests alike: with 64-bit vectors and portable maths.
const { join } = require('node:path');

module.exports = {
  define: { P2_ARRAY_TYPE: 'Array' },
  inject: [join(__dirname, '../src/engine/portable-math-shim.ts')],
};
