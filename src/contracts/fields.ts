import { z } from 'zod';
import { LIMITS } from '../model/platform/limits';
import { parseJson } from '../model/text/json';
import { printable } from '../model/text/printable';

export const Timestamp = z.string().meta({ format: 'date-time' });

export function text(label: string): z.ZodString {
  return z.string({
    error: ({ input }) =>
      input === undefined || input === null ? `${label} is required` : `${label} must be text`,
  });
}

/** Worded only when it is needed, since the first use of a locale takes a noticeable part of the start-up. */
function tooLong(label: string, length: number): () => string {
  return () => `${label} must be at most ${length.toLocaleString('en')} characters long`;
}

/** One trimmed line, which may be empty. Lines that look the same are the same, however accents were typed. */
export function line(label: string, length: number = LIMITS.nameLength): z.ZodString {
  return text(label)
    .normalize()
    .trim()
    .overwrite((value) => (/^[\s\p{Default_Ignorable_Code_Point}]*$/u.test(value) ? '' : value))
    .max(length, { error: tooLong(label, length) })
    .refine((value) => printable(value) === value, `${label} must be one line, without control characters`);
}

export function requiredLine(label: string, length?: number): z.ZodString {
  return line(label, length).min(1, `${label} is required`);
}

/** Scripts write null for a value that they do not have. */
export function optionalLine(label: string, length?: number): z.ZodType<string, string | null | undefined> {
  return line(label, length)
    .nullish()
    .transform((value) => value ?? '');
}

/** Several lines. A blank value becomes null. */
export function paragraph(label: string): z.ZodType<string | null, string | null> {
  return text(label)
    .trim()
    .max(LIMITS.descriptionLength, { error: tooLong(label, LIMITS.descriptionLength) })
    .refine((value) => !value.includes('\0'), `${label} must not hold a null character`)
    .nullable()
    .transform((value) => value || null);
}

/** JSON inside a string, kept exactly as sent. The empty string stands for nothing. */
export function jsonText(label: string, length: number): z.ZodString {
  return text(label)
    .max(length, { error: tooLong(label, length), abort: true })
    .refine((value) => value === '' || parseJson(value) !== undefined, `${label} must be a JSON text`);
}

export const TokenQuery = z.object({ token: requiredLine('Token') });

function wholeNumber(label: string, max: number): z.ZodCoercedNumber {
  const error = `${label} must be a whole number from 1 to ${max.toLocaleString('en')}`;
  return z.coerce.number({ error }).int({ error, abort: true }).min(1, error).max(max, error);
}

export const PageQuery = z.object({
  page: wholeNumber('Page', 1_000_000).default(1),
  page_size: wholeNumber('Page size', LIMITS.pageSize).default(100),
});
