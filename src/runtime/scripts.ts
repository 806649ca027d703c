// What generated code imports if the model has scripts.
export { Scripts } from '../scripts/scripts.ts';
