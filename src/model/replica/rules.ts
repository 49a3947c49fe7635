export const RULE_MESSAGES = {
  overlap: 'Parallelograms cannot overlap.',
  insideLimiter: 'Shapes cannot be inside a limiter.',
  selfIntersection: 'Polygon should not intersect itself.',
} as const;
export type Rule = keyof typeof RULE_MESSAGES;

/** One breach of a rule. */
export interface Breach {
  rule: Rule;
  /** The two that overlap; the shape and then the limiter round it; or the one that crosses itself. */
  shapeIds: string[];
}

export interface Problem extends Breach {
  message: string;
  /** A breach that a twin's own data has is only a warning. */
  severity: 'error' | 'warning';
}
