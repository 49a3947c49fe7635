/** Positions in a text, `to` exclusive. */
export interface TextSpan {
  from: number;
  to: number;
}

/** One thing wrong with an input. `path` is as in `steps[2].signals`, or empty for the whole input. */
export interface InputIssue {
  path: string;
  message: string;
  /** Where broken JSON breaks. */
  span?: TextSpan;
}

/** What reading an input has found so far. Each warning is given once. */
export class Findings {
  readonly issues: InputIssue[] = [];
  private readonly warned = new Set<string>();

  refuse(path: string, message: string): void {
    this.issues.push({ path, message });
  }

  warn(message: string): void {
    this.warned.add(message);
  }

  get warnings(): string[] {
    return [...this.warned];
  }

  throwIfRefused(): void {
    if (this.issues.length > 0) throw new InputError(this.issues, this.warnings);
  }
}

const ISSUES_IN_A_MESSAGE = 10;

export function describeIssue({ path, message }: InputIssue): string {
  return message.startsWith(path) ? message : `${path}: ${message}`;
}

/** A refused input. Its warnings often explain the issues, as when a key is misspelt. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly issues: readonly InputIssue[],
    readonly warnings: readonly string[] = [],
  ) {
    const lines = issues.slice(0, ISSUES_IN_A_MESSAGE).map(describeIssue);
    if (issues.length > lines.length) lines.push(`… and ${issues.length - lines.length} more`);
    super(lines.join('\n'));
  }
}

/** A user's text, short and on one line, for use in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
