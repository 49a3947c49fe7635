import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent } from 'react';
import type { z } from 'zod';
import { ApiError, validate } from '../../contracts/errors';

export interface FieldState {
  name: string;
  value: string;
  error: string | undefined;
  onChange(value: string): void;
}

interface FormOptions<Name extends string, Schema extends z.ZodType, Result> {
  /** The contract's own schema, so that the form and the server agree on every message. */
  schema: Schema;
  /** A field follows its value here until it is typed in. */
  initial: Record<Name, string>;
  send(values: z.output<Schema>): Promise<Result>;
  /** Set it where the form shows `failure` itself; otherwise a toast does. */
  showsOwnError?: boolean;
  clearsWhenSent?: boolean;
}

export interface Form<Name extends string, Result> {
  field(name: Name): FieldState;
  isChanged(name: string): boolean;
  submit(event: FormEvent<HTMLFormElement>): void;
  isSending: boolean;
  result: Result | undefined;
  /** A refusal that belongs to none of the fields. */
  failure: Error | undefined;
}

export function useForm<Name extends string, Schema extends z.ZodType, Result>({
  schema,
  initial,
  send,
  showsOwnError,
  clearsWhenSent,
}: FormOptions<Name, Schema, Result>): Form<Name, Result> {
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const values = { ...initial, ...typed } as Record<Name, string>;
  const [errors, setErrors] = useState<Partial<Record<string, string>>>({});

  function problemsOf(error: unknown): [field: string, detail: string][] {
    const problems = error instanceof ApiError ? error.body.errors : [];
    return problems.flatMap(({ attr, detail }) => (attr !== null && attr in initial ? [[attr, detail]] : []));
  }

  function markFields(error: unknown, form: HTMLFormElement): void {
    const problems = problemsOf(error);
    // Reversed, so that each field keeps its first problem.
    setErrors(Object.fromEntries(problems.toReversed()));
    const isAtFault = (element: Element): boolean =>
      problems.some(([name]) => name === element.getAttribute('name'));
    ([...form.elements].find(isAtFault) as HTMLElement | undefined)?.focus();
  }

  const sending = useMutation({
    mutationFn: send,
    onSuccess: () => clearsWhenSent && setTyped({}),
    meta: { showsOwnError },
  });

  return {
    field: (name) => ({
      name,
      value: values[name],
      error: errors[name],
      onChange(value) {
        setTyped((before) => ({ ...before, [name]: value }));
        setErrors((before) => ({ ...before, [name]: undefined }));
      },
    }),
    isChanged: (name) => values[name as Name] !== initial[name as Name],
    submit(event) {
      event.preventDefault();
      if (sending.isPending) return;
      const form = event.currentTarget;
      try {
        sending.mutate(validate(schema, values), { onError: (error) => markFields(error, form) });
        setErrors({});
      } catch (error) {
        markFields(error, form);
      }
    },
    isSending: sending.isPending,
    result: sending.data,
    failure: sending.error && problemsOf(sending.error).length === 0 ? sending.error : undefined,
  };
}
