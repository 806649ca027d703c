// What generated code imports if it reads the rows of a table.
export { namedRows, referredObject, rowsOf } from '../aor/code/tables.ts';
