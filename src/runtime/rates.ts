// What generated code imports if its types have rates.
export { RateSystem } from '../rates/rate-system.ts';
export { PlainRates, Rates } from '../rates/rates.ts';
