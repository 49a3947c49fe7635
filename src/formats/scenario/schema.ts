// A scenario's file, which docs/scenarios.md describes. Its units are SI, but for the fields that an input's step has.
import { z } from 'zod';
import { Supply } from '../../model/supply';
import { FUELS } from '../../solver/ions';
import { Charge, Current, Field } from '../../solver/specValues';
import { InputStep } from '../nsfsim/input';

export const SCENARIO_FORMAT_VERSION = 1;
export const SCENARIO_LIMITS = { keyframes: 200, shapes: 200, points: 500, bytes: 1_000_000 };

const Name = z.string().min(1).max(200);
const Metres = z.number().min(-50).max(50);
const Point = z.tuple([Metres, Metres]);
const MARKS = {
  x_points: z.array(Point).max(2).default([]),
  strike_points: z.array(Point).max(2).optional(),
};

export const OutlineShape = z.strictObject({
  outline: z.array(Point).min(6).max(SCENARIO_LIMITS.points),
  ...MARKS,
});
export const ParametricShape = z.strictObject({
  r0: Metres.positive(),
  z0: Metres.default(0),
  a: Metres.positive(),
  kappa: z.number().min(0.2).max(5).default(1),
  delta: z.number().min(-0.95).max(0.95).default(0),
  ...MARKS,
});
export type ScenarioShape = z.infer<typeof OutlineShape> | z.infer<typeof ParametricShape>;

/** The designer sets the signals and the position's targets, and imposes no current. */
const StepFields = InputStep.omit({
  step: true,
  signals: true,
  ip_evolution: true,
  r_evolution: true,
  z_evolution: true,
});

const Keyframe = z.strictObject({
  time: z.number().min(-1e5).max(1e5),
  ip: Current.optional(),
  shape: Name.optional(),
  ...StepFields.shape,
});
export type Keyframe = z.infer<typeof Keyframe>;

const Amperes = z.record(Name, z.number().min(-1e9).max(1e9));

/** Each shape is read by itself, so that a fault is named in the terms of its own kind. */
export const ScenarioFile = z.strictObject({
  format_version: z.literal(SCENARIO_FORMAT_VERSION).default(SCENARIO_FORMAT_VERSION),
  name: z.string().max(200).default(''),
  twin: Name.optional(),
  b_tor: Field.optional(),
  center: Metres.positive().optional(),
  fuel: z.enum(FUELS).default('D'),
  zeff: Charge.default(1.7),
  limits: z.record(Name, z.strictObject(Supply.pick({ current: true, voltage: true }).shape)).default({}),
  /** Per turn: throughout, and at the first keyframe. */
  locked: Amperes.optional(),
  first_currents: Amperes.optional(),
  /** One or two for each of the loops on the axis, in place of those of the machine's preset. */
  radial_coils: z.array(Name).max(2).optional(),
  vertical_coils: z.array(Name).max(2).optional(),
  time_step: z.number().positive().max(100).optional(),
  /** A factor on the cost of the coils' currents, against errors of shape. */
  economy: z.number().min(0.01).max(100).optional(),
  /** Keys of an input that take the place of the designer's own. */
  parameters: z.record(z.string(), z.unknown()).optional(),
  shapes: z.record(Name, z.record(z.string(), z.unknown())),
  keyframes: z.array(Keyframe).max(SCENARIO_LIMITS.keyframes),
});

export type Scenario = Omit<z.infer<typeof ScenarioFile>, 'shapes'> & {
  shapes: Record<string, ScenarioShape>;
};
