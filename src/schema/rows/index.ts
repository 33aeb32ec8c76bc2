export { RowDescriber } from './description.ts';
export { type RowClass, Rows } from './rows.ts';
