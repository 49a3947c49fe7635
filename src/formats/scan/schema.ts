// A scan's file, and what is kept of each of its runs. docs/scans.md describes both.
import { z } from 'zod';

export const SCAN_FORMAT_VERSION = 1;
export const SCAN_LIMITS = {
  keys: 32,
  traces: 12,
  runs: 100_000,
  /** In the page, and in a workspace. */
  storedRuns: 10_000,
  /** Of one core, by the estimate. */
  seconds: 48 * 3600,
  bytes: 8_000_000,
};
export const SAMPLING_METHODS = ['sobol', 'latin', 'random'] as const;
/** With those of the operating limits. */
export const DEFAULT_TRACES = [
  'ip',
  'stored_energy',
  'fusion_gain',
  'zmaxis',
  'q95',
  'betan',
  'greenwald_fraction',
];
/** The most times at which a trace is kept. */
export const TRACE_TIMES = 51;

const Key = z.string().min(1).max(200);
const Value = z.number().min(-1e100).max(1e100);
const Document = z.record(z.string(), z.unknown());

/** Each way to vary a key. The first two span a grid, and the others are sampled. */
export const VARIATIONS = {
  list: z.strictObject({ key: Key, values: z.array(Value).min(1).max(SCAN_LIMITS.runs) }),
  even: z.strictObject({ key: Key, from: Value, to: Value, count: z.int().min(2) }),
  uniform: z.strictObject({ key: Key, from: Value, to: Value }),
  normal: z.strictObject({ key: Key, mean: Value, sigma: Value.positive() }),
};
export type VariationKind = keyof typeof VARIATIONS;
export type Variation = z.infer<(typeof VARIATIONS)[VariationKind]>;

/** Each variation is read by itself, so that a fault is named in the terms of its own kind. */
export const ScanFile = z.strictObject({
  format_version: z.literal(SCAN_FORMAT_VERSION).default(SCAN_FORMAT_VERSION),
  name: z.string().max(200).default(''),
  twin: Key.optional(),
  input: Document.optional(),
  scenario: Document.optional(),
  grid: z.literal([65, 129]).default(65),
  set: z.record(Key, z.unknown()).default({}),
  vary: z.array(z.unknown()),
  /** For each point of the grid. */
  samples: z.int().min(1).optional(),
  method: z.enum(SAMPLING_METHODS).optional(),
  seed: z.int().min(0).max(1e9).optional(),
  traces: z.array(Key).default(DEFAULT_TRACES),
});
export type Scan = Omit<z.infer<typeof ScanFile>, 'vary'> & { vary: Variation[] };

const Found = z.number().nullable();
const Sentence = z.string().max(4000);

export const PointSummary = z.object({
  index: z.int().min(0),
  values: z.record(Key, z.number()),
  status: z.enum(['done', 'failed']),
  reason: Sentence.nullable(),
  cause: Key.nullable().describe('The reason as a code, such as wall-contact, refused or scenario-missed'),
  steps: z.int().min(0),
  warnings: z.array(Sentence).max(100),
  limits: z.array(Key).max(20).describe('The operating limits that it passed'),
  final: z.record(Key, Found).nullable().describe("The last good step's single numbers"),
  times: z.array(z.number()).max(TRACE_TIMES),
  traces: z.record(Key, z.array(Found).max(TRACE_TIMES)).describe('At those times, to six digits'),
});
export type PointSummary = z.infer<typeof PointSummary>;
