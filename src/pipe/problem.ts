import { InputError, type InputIssue } from '../model/text/problems';

export interface Problem {
  message: string;
  issues: readonly InputIssue[];
  warnings: readonly string[];
  /** The solver itself is at fault, not what it was given. */
  isCrash: boolean;
}

export function problemOf(error: unknown): Problem {
  const { issues = [], warnings = [] } = error instanceof InputError ? error : {};
  const message = error instanceof Error ? error.message : String(error);
  return { message, issues, warnings, isCrash: error instanceof WebAssembly.RuntimeError };
}
