// The one description of a run: SI units, with temperatures in eV. The models in wasm/plasma read it by these names.
import { z } from 'zod';
import { Controllers, ControlSettings } from './control';
import { FUELS, Impurities } from './ions';
import { Source } from './sources';
import {
  Charge,
  Current,
  Density,
  Field,
  MAX_STEPS,
  named,
  oneOf,
  profileOf,
  table,
  Temperature,
  varying,
  varyingProfile,
} from './specValues';
import { Pedestal, Transport } from './transport';
import { waveformOf, type Points, type WaveformValue } from './waveform';

const MAX_SOURCES = 100;

export type GridSize = 33 | 65 | 129;

const Pair = z.tuple([z.number(), z.number()]);

/** The first equilibrium's p′ and FF′. One common factor scales both to the plasma current. */
export const CurrentProfile = oneOf(
  z.strictObject({
    kind: z.literal('tables'),
    psiNorm: table(z.number().min(0).max(1)).min(2),
    pprime: table(),
    ffprime: table(),
  }),
  /** j ∝ R·P(pressure; x) + P(field; x)/R, with P(u, v; x) = u + v·x − (u + v)·x². */
  z.strictObject({ kind: z.literal('quadratic'), pressure: Pair, field: Pair }),
  /** j ∝ [β R/R0 + (1 − β) R0/R]·(e^{α(1−x)} − 1)/(e^α − 1), with R0 the field radius. */
  z.strictObject({ kind: z.literal('exponential'), alpha: z.number().min(-50).max(50), beta: z.number() }),
);
export type CurrentProfile = z.infer<typeof CurrentProfile>;

/** A first density under this is in other units than m⁻³. */
const FirstDensity = Density.min(1e15);
const TemperatureShape = profileOf(z.number().min(0).max(10)).refine(
  ({ values }) => values[0] === 1 && values.at(-1) === 0,
  { params: { must: 'run from 1 on the axis to 0 at the edge' } },
);
const WallCurrent = z.number().min(-1e9).max(1e9);

/** With a density, the profiles' pressure takes the place of p′, and FF′ changes so that the current keeps its profile. */
export const FirstState = z
  .strictObject({
    /** Over the volume. It scales `densityProfile`. Without either, the density is p/(Te + Ti). */
    density: FirstDensity,
    /** On the axis over the average, where there is no profile; 1.5 by default. */
    densityPeaking: z.number().min(1.05).max(4),
    densityProfile: profileOf(FirstDensity),
    /** In place of the parabolas of `plasma`: from 1 on the axis to 0 at the edge. */
    electronTemperatureShape: TemperatureShape,
    ionTemperatureShape: TemperatureShape,
    /** In place of their ends as well. The edge's values stay. */
    electronTemperatureProfile: profileOf(Temperature),
    ionTemperatureProfile: profileOf(Temperature),
    /** For first profiles that have a pedestal. L if absent. */
    mode: z.enum(['L', 'H']),
    /** In all, or by the names of segments or of their groups. */
    wallCurrents: z.union(
      [WallCurrent, z.record(z.string(), WallCurrent)],
      'It must be a number of amperes, or an object that gives one for each wall segment by name.',
    ),
  })
  .partial();
export type FirstState = z.infer<typeof FirstState>;

const Start = FirstState.extend({
  /** Of either sign. */
  plasmaCurrent: Current,
  /** The vacuum field at `fieldRadius`, of either sign. */
  toroidalField: Field,
  fieldRadius: z.number().positive(),
  /** Where to look for the first equilibrium. The sizes default to what the limiter leaves room for. */
  guess: z.strictObject({
    r: z.number(),
    z: z.number(),
    halfWidth: z.number().positive().optional(),
    halfHeight: z.number().positive().optional(),
  }),
  currentProfile: CurrentProfile,
});

/** The uniform one is for checks against exact solutions. */
const Resistivity = oneOf(
  z.strictObject({ kind: z.literal('neoclassical') }),
  /** Along the field [Ω·m], without bootstrap current or sawteeth. */
  z.strictObject({ kind: z.literal('uniform'), value: z.number().min(0).max(1) }),
);

/** The choices of physics that NSFsim's keys cannot make. */
export const PlasmaModels = z
  .strictObject({
    /** `standard` if absent. */
    transport: Transport,
    resistivity: Resistivity,
    /** Deuterium if absent. DT is half of each. */
    fuel: z.enum(FUELS),
    /** Each element's share of the impurity ions, whose number the effective charge gives. Carbon if absent. */
    impurities: Impurities,
    /** `auto`, the default, follows the L–H threshold. */
    mode: z.enum(['auto', 'L', 'H']),
    pedestal: Pedestal,
    /** On the predicted confinement time, roughly. With `targetH98` it is the first value. */
    confinementFactor: z.number().min(0.2).max(4),
    targetH98: z.number().min(0.1).max(3),
  })
  .partial();
export type PlasmaModels = z.infer<typeof PlasmaModels>;

/** Current diffusion with heat and particle transport. */
const KineticPlasma = PlasmaModels.extend({
  kind: z.literal('kinetic'),
  /** Parabolic in ρ at the start. The edge's values stay. */
  electronTemperature: z.strictObject({ axis: Temperature, edge: Temperature }),
  ionTemperature: z.strictObject({ axis: Temperature, edge: Temperature }),
  /** Linear in ρ. */
  effectiveCharge: z.strictObject({ axis: Charge, edge: Charge }),
  /** A profile that does not evolve keeps its shape on ρ, unless it is imposed. */
  evolveTemperatures: z.boolean().default(true),
  evolveDensity: z.boolean().default(true),
  /** Keeps the volume-averaged density of step 0 wherever none is imposed. */
  holdAverageDensity: z.boolean().default(false),
});
export type KineticPlasma = z.infer<typeof KineticPlasma>;

/** One circuit of fixed resistance [Ω], whose p′ and FF′ keep their shapes. */
const LumpedPlasma = z.strictObject({ kind: z.literal('lumped'), resistance: z.number().min(0).max(1e3) });

export const Sources = named(Source, MAX_SOURCES);

/** What is given in place of being solved, for as long as it has a value. */
const Imposed = z
  .strictObject({
    /** By an artificial loop voltage. */
    plasmaCurrent: varying(Current),
    toroidalField: varying(Field),
    edgeNeutralDensity: varying(Density),
    /** Over the volume. */
    averageDensity: varying(Density.positive()),
    electronDensity: varyingProfile(Density.positive()),
    electronTemperature: varyingProfile(Temperature),
    ionTemperature: varyingProfile(Temperature),
    effectiveCharge: varyingProfile(Charge),
    /** Of all impurities; it sets the effective charge. */
    impurityDensity: varyingProfile(Density),
    /** Of a lumped plasma, up to one factor for both. Their `rho` is the normalised poloidal flux. */
    pprime: varyingProfile(z.number()),
    ffprime: varyingProfile(z.number()),
  })
  .partial();

const Mesh = z.strictObject({
  profilePoints: z.int().min(8).max(64).default(24),
  /** Of neighbouring cell widths in the outer half of the radial mesh. */
  ratio: z.number().positive().max(1).default(0.95),
  /** Of each stored outline; the last repeats the first. */
  outlinePoints: z.int().min(15).max(99).default(63),
});

export const RunSpec = z.strictObject({
  timeStep: z.number().positive().max(100),
  /** Counting step 0, the first equilibrium. */
  steps: z.int().min(1).max(MAX_STEPS),
  start: Start,
  plasma: oneOf(KineticPlasma, LumpedPlasma),
  /** One for each coil. A voltage-driven coil starts at its steady current V/R, a passive one at zero. */
  drives: z.array(z.enum(['current', 'voltage', 'passive'])),
  /** One for each coil: volts, or amperes times the coil's `signal_turns`. A passive coil's is not read. */
  signals: waveformOf<readonly number[]>(table(), 'a list of numbers', true),
  /** By names of your choice. */
  sources: Sources.default({}),
  controllers: Controllers.default({}),
  imposed: Imposed.default({}),
  mesh: Mesh.prefault({}),
  ...ControlSettings.shape,
});
export type RunSpec = z.output<typeof RunSpec>;
/** The same before its defaults are filled in. */
export type RunSpecInput = z.input<typeof RunSpec>;
export type CoilDrive = RunSpec['drives'][number];

/** Those fields of a part that are waveforms, each as one value. */
type Held<Part> = Part extends unknown
  ? {
      [Key in keyof Part as Points<never> extends Part[Key] ? Key : never]?: Extract<
        Part[Key],
        WaveformValue
      > | null;
    }
  : never;

/** Values for waveforms of the spec, which hold until they are changed again. Null returns to the spec's own. */
export interface Changes extends Held<RunSpec> {
  sources?: Record<string, Held<Source>>;
  controllers?: { [Loop in Exclude<keyof Controllers, 'shape' | 'own'>]?: Held<Controllers[Loop]> } & {
    shape?: { gaps?: Record<string, number | null> };
  };
  imposed?: Held<RunSpec['imposed']>;
}
