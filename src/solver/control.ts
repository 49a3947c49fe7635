// The control system's part of a run's description. Its physics is in wasm/plasma/control.
import { z } from 'zod';
import { Supply } from '../model/supply';
import { Current, Density, named, oneOf, varying } from './specValues';
import { waveformOf } from './waveform';

/** Stands for every coil among the supplies. */
export const EVERY_COIL = '*';
/** These lines run from the limiter to the guess of the axis, unless the run gives its own. */
export const STANDARD_GAPS = { outer: [1, 0], inner: [-1, 0], top: [0, 1], bottom: [0, -1] } as const;

const MAX_POINTS = 100;
const MAX_STATES = 200;
const MAX_CHANNELS = 400;

const Name = z.string().min(1).max(200);
const Time = z.number().min(0);
const Duration = z.number().min(0).max(10);
const Point = z.tuple([z.number(), z.number()]);
const Coils = z.array(Name).min(1).max(100);

/** Where to bring the magnetic axis [m]. Until it has a value, that is the first position. */
const Target = varying(z.number()).optional();
export const PositionController = oneOf(
  /** One or two coils, by index. A radial pair is driven alike, a vertical pair oppositely. */
  z.strictObject({
    kind: z.literal('feedback'),
    coils: z.array(z.int()).min(1).max(2),
    target: Target,
    /** From this time on it keeps its last output, and the plasma is free [s]. */
    releaseAt: z.number().positive().optional(),
  }),
  /** A field that no coil makes. */
  z.strictObject({ kind: z.literal('artificialField'), target: Target }),
);
export type PositionController = z.infer<typeof PositionController>;

const Coordinates = waveformOf<readonly number[]>(
  z.array(z.number()).min(1).max(MAX_POINTS),
  'a list of numbers',
  true,
);
const Points = z.strictObject({ r: Coordinates, z: Coordinates });

/** What both slow loops take: the coils that they may drive, by default all, and how fast they remove an error [1/s]. */
const SLOW_LOOP = { coils: Coils.optional(), speed: z.number().positive().max(1e5).optional() };

const ShapeController = z.strictObject({
  /** Points of the boundary, and its X-points. Without an outline, the first plasma's are kept. */
  outline: Points.optional(),
  xPoints: Points.optional(),
  /** By the gaps' names [m]. They count for more than the outline. */
  gaps: z.record(Name, varying(z.number().min(0).max(50))).default({}),
  ...SLOW_LOOP,
});

const sourceLoop = (
  target: z.ZodNumber,
): z.ZodObject<
  { source: z.ZodString; most: z.ZodNumber; target: z.ZodOptional<ReturnType<typeof varying>> },
  z.core.$strict
> =>
  z.strictObject({
    source: Name,
    /** The source's greatest power, rate or frequency. */
    most: z.number().positive(),
    target: varying(target).optional(),
  });

const Matrix = z.array(z.array(z.number()).max(MAX_CHANNELS)).max(MAX_STATES);
/** A whole number of time steps, by default one [s]. */
const SampleTime = z.number().positive().optional();

export const OwnController = oneOf(
  /** x ← A·x + B·e and u = C·x + D·e, where e is the targets less the inputs. */
  z.strictObject({
    kind: z.literal('stateSpace'),
    sampleTime: SampleTime,
    inputs: z.array(Name).min(1).max(MAX_CHANNELS),
    outputs: z.array(Name).min(1).max(MAX_STATES),
    /** By the inputs' names. Until one has a value, that is the first reading. */
    targets: z.record(Name, varying(z.number())).optional(),
    A: Matrix.default([]),
    B: Matrix.default([]),
    C: Matrix.default([]),
    D: Matrix,
  }),
  /** Each row adds p·e + i·∫e dt + d·de/dt to its output. `filter` is the time constant of the derivative. */
  z.strictObject({
    kind: z.literal('pid'),
    sampleTime: SampleTime,
    rows: z
      .array(
        z.strictObject({
          input: Name,
          output: Name,
          target: varying(z.number()).optional(),
          p: z.number().default(0),
          i: z.number().default(0),
          d: z.number().default(0),
          filter: Duration.default(0),
        }),
      )
      .min(1)
      .max(MAX_STATES / 2),
  }),
);
export type OwnController = z.infer<typeof OwnController>;

/** A target that has no value yet is the first state's. */
export const Controllers = z
  .strictObject({
    radial: PositionController,
    vertical: PositionController,
    current: z.strictObject({ target: varying(Current).optional(), ...SLOW_LOOP }),
    shape: ShapeController,
    /** Of the average over the volume, and of the thermal energy. */
    density: sourceLoop(Density.min(1e15)),
    energy: sourceLoop(z.number().positive().max(1e11)),
    own: named(OwnController, 20),
  })
  .partial();
export type Controllers = z.infer<typeof Controllers>;

/** In the unit of its output, and in seconds. `noise` is a standard deviation, drawn anew at each step. */
const Sensor = z
  .strictObject({
    noise: z.number().min(0),
    offset: z.number(),
    delay: Duration,
    lag: Duration,
    failsAt: Time,
    /** What it reads once it has failed. Without this it keeps its last reading. */
    failsTo: z.number(),
  })
  .partial();
export type Sensor = z.infer<typeof Sensor>;

const Disturbance = oneOf(
  /** Takes a share of both temperatures, by default within one step. */
  z.strictObject({
    kind: z.literal('pressureDrop'),
    time: Time,
    share: z.number().positive().max(0.9),
    duration: z.number().positive().optional(),
  }),
  /** Lifts the plasma along its unstable mode [m], by default within a twentieth of its growth time. */
  z.strictObject({
    kind: z.literal('displacement'),
    time: Time,
    height: z.number().min(-10).max(10),
    duration: z.number().positive().optional(),
  }),
);
export type Disturbance = z.infer<typeof Disturbance>;

const fewerThan = <Value extends z.ZodType>(value: Value, most: number): z.ZodRecord<z.ZodString, Value> =>
  z
    .record(Name, value)
    .refine((items) => Object.keys(items).length <= most, { params: { must: `number at most ${most}` } });

export const LONGEST_STRIDE = 16;

/** All of it but the controllers. */
export const ControlSettings = z
  .strictObject({
    /** By coil names, over the machine's own. A supply that has failed shorts its coil. */
    supplies: fewerThan(
      z.strictObject({ ...Supply.omit({ basis: true }).shape, failsAt: Time.optional() }),
      101,
    ),
    /** What the limits bind: the `feedback`, which is the default; `all`, so the signals too; or `none`. */
    supplyLimits: z.enum(['feedback', 'all', 'none']),
    /** By the names of outputs; `loops` and `probes` stand for each of those. */
    sensors: fewerThan(Sensor, 2100),
    seed: z.int().min(0),
    /** Each from a place on the wall toward one in the plasma, by default the guess of the axis. */
    gaps: named(z.strictObject({ from: Point, toward: Point.optional() }), MAX_POINTS),
    /** Places at which to report the flux. */
    fluxPoints: named(Point, MAX_POINTS),
    disturbances: named(Disturbance, MAX_POINTS),
    /** The most steps that one substep may span while the inputs stay. With 1, every step is solved. */
    longestStride: z.int().min(1).max(LONGEST_STRIDE),
  })
  .partial();
export type ControlSettings = z.infer<typeof ControlSettings>;
