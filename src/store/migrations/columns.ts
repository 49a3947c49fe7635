import type { ColumnDefinitionBuilder } from 'kysely';

type Column = ColumnDefinitionBuilder;
export const key = (column: Column): Column => column.primaryKey().notNull();
export const required = (column: Column): Column => column.notNull();
export const unique = (column: Column): Column => column.notNull().unique();
export const partOf = (parent: string) => (column: Column) =>
  column.notNull().references(`${parent}.id`).onDelete('cascade');
