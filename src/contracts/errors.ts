import { z } from 'zod';

export const Problem = z.object({
  code: z.string(),
  attr: z.string().nullable().describe('The field at fault, if one is'),
  detail: z.string(),
});
export type Problem = z.infer<typeof Problem>;

export const ErrorBody = z.object({
  type: z.enum(['validation_error', 'client_error', 'server_error']),
  errors: z.array(Problem),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

/** A refusal: thrown by a route to answer with it, and by the client on receiving one. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly body: ErrorBody,
    readonly headers: Record<string, string> = {},
  ) {
    super(body.errors.map(({ detail }) => detail).join(' '));
  }

  get code(): string | undefined {
    return this.body.errors[0]?.code;
  }
}

export function refusal(
  status: number,
  code: string,
  detail: string,
  headers?: Record<string, string>,
): ApiError {
  const type = status >= 500 ? 'server_error' : 'client_error';
  return new ApiError(status, { type, errors: [{ code, attr: null, detail }] }, headers);
}

export function invalid(attr: string | null, detail: string, code = 'invalid'): ApiError {
  return new ApiError(400, { type: 'validation_error', errors: [{ code, attr, detail }] });
}

export function notFound(thing: string): ApiError {
  return refusal(404, 'not_found', `${thing} not found.`);
}

/** The parsed input, or a validation error that names every field at fault. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const errors = result.error.issues.map((issue) => ({
    code: issue.input === undefined || issue.input === null || issue.input === '' ? 'required' : 'invalid',
    attr: issue.path.join('.') || null,
    detail: issue.message,
  }));
  throw new ApiError(400, { type: 'validation_error', errors });
}
