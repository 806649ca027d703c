// What generated code imports if its space has fields.
export { Field } from '../fields/field.ts';
export { Fields } from '../fields/fields.ts';
export { HeatMaps } from '../view/space/heat-maps.ts';
