/** One measured figure and the range that it must lie in. */
export interface Check {
  name: string;
  value: number;
  unit: '' | '%' | 'mm' | 'MB';
  atLeast?: number;
  atMost?: number;
  /** Why it is known to miss its limit. It is shown as a miss, and fails once it is three times as far off. */
  shortfall?: string;
  /** What else the reader should know, such as the quantity that came off worst. */
  detail?: string;
}

export interface Series {
  label: string;
  x: readonly number[];
  y: readonly number[];
  /** Another code's results or an exact solution's are drawn as points. */
  points?: boolean;
}

export interface Plot {
  /** Names the image file. */
  key: string;
  title: string;
  xLabel: string;
  yLabel: string;
  series: readonly Series[];
}

export interface Findings {
  checks: Check[];
  plots?: Plot[];
  /** Why some of it could not run here. */
  skipped?: string;
}

export function passes({ value, atLeast = -Infinity, atMost = Infinity }: Check): boolean {
  return value >= atLeast && value <= atMost;
}

/** Whether it fails the validation. */
export function fails(check: Check): boolean {
  const { atLeast, atMost, shortfall } = check;
  return !passes(
    shortfall ? { ...check, atLeast: atLeast && atLeast / 3, atMost: atMost && 3 * atMost } : check,
  );
}

/** The size of a relative error, in per cent. */
export function percentOff(value: number, expected: number): number {
  return 100 * Math.abs(value / expected - 1);
}
