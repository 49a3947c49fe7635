// Forms write numbers as text. MATLAB writes a list of one as its item, and null as an empty list.
import { isPlainObject } from 'es-toolkit/predicate';
import { z } from 'zod';
import { asNumber } from './decimal';

export function isAbsent(value: unknown): boolean {
  return value === undefined || value === null || (Array.isArray(value) && value.length === 0);
}

/** Without what makes it optional. */
export function bare(schema: z.ZodType): z.ZodType {
  const wrappers = [z.ZodOptional, z.ZodNullable, z.ZodDefault, z.ZodPrefault];
  const isWrapped = wrappers.some((kind) => schema instanceof kind);
  return isWrapped ? bare((schema as z.ZodOptional<z.ZodType>).unwrap()) : schema;
}

function memberFor(value: unknown, { options }: z.ZodUnion): z.ZodType | undefined {
  const members = options as z.ZodType[];
  if (!isPlainObject(value)) return members[0];
  const takesKeys = (member: z.ZodType): boolean =>
    member instanceof z.ZodRecord ||
    (member instanceof z.ZodObject && (!member.shape.kind || member.shape.kind.value === value.kind));
  return members.find(takesKeys);
}

/** The value with those habits undone, wherever its schema shows them to be habits. The rest stays for it to refuse. */
export function asSchemaAsks(value: unknown, given: z.ZodType | undefined): unknown {
  const schema = given && bare(given);
  if (schema instanceof z.ZodUnion) return asSchemaAsks(value, memberFor(value, schema));
  if (schema instanceof z.ZodNumber || schema instanceof z.ZodLiteral) return asNumber(value);
  if (schema instanceof z.ZodTuple) return Array.isArray(value) ? value.map(asNumber) : value;
  if (schema instanceof z.ZodArray) {
    const items = Array.isArray(value) ? value : [value];
    return items.map((item) => (isAbsent(item) ? null : asSchemaAsks(item, schema.element as z.ZodType)));
  }
  if (!isPlainObject(value) || !(schema instanceof z.ZodObject || schema instanceof z.ZodRecord))
    return value;
  const schemaOf = (key: string): z.ZodType | undefined =>
    schema instanceof z.ZodRecord
      ? (schema.valueType as z.ZodType)
      : Object.hasOwn(schema.shape, key) && schema.shape[key];
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) =>
      isAbsent(item) ? [] : [[key, asSchemaAsks(item, schemaOf(key) || undefined)]],
    ),
  );
}
