// Whole plasmas with the default models against published ones, and the numerics of an L–H transition.
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { Scalar } from '../../src/solver/frame';
import type { Run } from '../../src/solver/run';
import type { KineticPlasma, RunSpec } from '../../src/solver/runSpec';
import { loadPreset } from '../../src/twins';
import { framesOf } from '../runInput';
import { MU0 } from '../settings';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

export interface Discharge {
  run: Run;
  frames: Float64Array[];
  end: Float64Array;
}

type Change = (spec: RunSpec) => Partial<RunSpec>;

export async function discharge(
  twin: string,
  preset: string,
  change: Change = () => ({}),
): Promise<Discharge> {
  const solver = await solverFor(twin);
  const spec = inputSpec(solver.machine, (await loadPreset(twin, preset)).input);
  const run = solver.start({ ...spec, ...change(spec) });
  const frames = framesOf(run);
  if (run.failure) throw new Error(`${twin}, ${preset}: ${run.failure.reason}`);
  return { run, frames, end: frames[frames.length - 1] };
}

export const withPlasma = (spec: RunSpec, changes: Partial<KineticPlasma>): Partial<RunSpec> => ({
  plasma: { ...(spec.plasma as KineticPlasma), ...changes },
});

const near = (name: string, value: number, published: number, unit: string, atMost: number): Check => ({
  name,
  value: percentOff(value, published),
  unit: '%',
  atMost,
  detail: `${value.toPrecision(3)} against ${published} ${unit}`,
});

const modeChanges = (frames: Float64Array[]): number =>
  frames.filter((frame, i) => i > 0 && frame[Scalar.hMode] !== frames[i - 1][Scalar.hMode]).length;

const staysInHMode = (name: string, { frames }: Discharge): Check => ({
  name: `${name}: steps outside H-mode, which is not forced`,
  value: frames.filter((frame) => frame[Scalar.hMode] !== 1).length,
  unit: '',
  atMost: 0,
});

function measured(name: string, { run, end }: Discharge, [energy, te, ti]: number[], band: number): Check[] {
  return [
    near(`${name}: thermal energy`, end[Scalar.storedEnergy] / 1e3, energy, 'kJ', 20),
    near(`${name}: central Te`, run.read('etemp')[0] / 1e3, te, 'keV', band),
    near(`${name}: central Ti`, run.read('itemp')[0] / 1e3, ti, 'keV', band),
  ];
}

async function publishedPlasmas(hMode: Discharge): Promise<Check[]> {
  const [iter, sparc] = [
    await discharge('iter', 'burning-plasma'),
    await discharge('sparc', 'burning-plasma'),
  ];
  const beam = {
    kind: 'beam',
    power: 2.6e6,
    energy: 60e3,
    pitch: 0.6,
    mass: 2,
    position: 0,
    halfWidth: 1,
    degree: 2,
  } as const;
  const lMode = await discharge('d3d2024', 'heating-pulse', ({ start }) => ({
    timeStep: 5e-3,
    steps: 101,
    start: { ...start, plasmaCurrent: 0.99e6, toroidalField: 2.07, density: 1.57e19 },
    sources: { beam },
    imposed: { plasmaCurrent: 0.99e6 },
  }));
  const line = ({ end }: Discharge): string => `n̄ ${(end[Scalar.lineDensity] / 1e19).toFixed(1)}·10¹⁹ m⁻³`;
  return [
    {
      name: 'ITER: Q',
      value: iter.end[Scalar.fusionGain],
      unit: '',
      atLeast: 6,
      atMost: 15,
      detail: `${(iter.end[Scalar.fusionPower] / 1e6).toFixed(0)} MW at ${iter.end[Scalar.greenwaldFraction].toFixed(2)} of the Greenwald density`,
    },
    near(
      'ITER: stored energy',
      (iter.end[Scalar.storedEnergy] + iter.end[Scalar.fastEnergy]) / 1e6,
      353,
      'MJ',
      20,
    ),
    staysInHMode('ITER', iter),
    {
      name: 'SPARC: fusion power in MW',
      value: sparc.end[Scalar.fusionPower] / 1e6,
      unit: '',
      atLeast: 90,
      atMost: 200,
      detail: 'published: 141',
    },
    near('SPARC: confinement time', sparc.end[Scalar.confinementTime], 0.77, 's', 25),
    staysInHMode('SPARC', sparc),
    ...measured(`DIII-D 153523, H-mode, ${line(hMode)}`, hMode, [680, 3.7, 3.8], 35),
    ...measured(`DIII-D 128913, L-mode, ${line(lMode)}`, lMode, [125, 2.6, 1.9], 25),
    near(
      "DIII-D 128913: the beam's fast ions, against ONETWO",
      lMode.end[Scalar.fastEnergy] / 1e3,
      83,
      'kJ',
      35,
    ),
  ];
}

/** With the density free, so that nothing but the equations keeps the books. */
async function balances(): Promise<Check[]> {
  const gas = { kind: 'gasPuff', rate: 1e21, decayLength: 0.1 } as const;
  const { frames, end, run } = await discharge('d3d2024', 'h-mode', (spec) => ({
    ...withPlasma(spec, { holdAverageDensity: false }),
    timeStep: 2.5e-4,
    steps: 1201,
    sources: { ...spec.sources, gas },
  }));
  const [first, { timeStep }] = [frames[0], run.spec];
  const integral = (...scalars: number[]): number =>
    scalars.reduce(
      (all, scalar) => frames.slice(1).reduce((sum, frame) => sum + timeStep * frame[scalar], all),
      0,
    );
  const rise = (scalar: number): number => end[scalar] - first[scalar];
  const stored = rise(Scalar.storedEnergy) + rise(Scalar.fastEnergy);
  const supplied = integral(Scalar.heatingPower, Scalar.ohmicPower);
  const particles = integral(Scalar.ionisationRate);
  const pressureEnergy =
    (3 / 8) * MU0 * end[Scalar.ip] ** 2 * end[Scalar.geometricR] * end[Scalar.poloidalBeta];
  const detail = `${modeChanges(frames)} change of mode`;
  return [
    {
      name: 'Through an L–H transition: energy unaccounted for, of that supplied',
      value: percentOff(stored + integral(Scalar.edgePower, Scalar.radiatedPower), supplied),
      unit: '%',
      atMost: 1,
      detail,
    },
    {
      name: 'Through it: electrons unaccounted for, of those supplied',
      value: percentOff(rise(Scalar.electrons) + integral(Scalar.edgeFlow), particles),
      unit: '%',
      atMost: 1,
    },
    {
      name: "After it: the profiles' current, against the equilibrium's",
      value: percentOff(
        end[Scalar.ohmicCurrent] + end[Scalar.bootstrapCurrent] + end[Scalar.drivenCurrent],
        end[Scalar.ip],
      ),
      unit: '%',
      atMost: 1,
    },
    {
      name: "After it: the equilibrium's pressure, against the profiles'",
      value: percentOff(pressureEnergy, end[Scalar.storedEnergy] + end[Scalar.fastEnergy]),
      unit: '%',
      atMost: 3,
    },
  ];
}

async function resolution({ end }: Discharge): Promise<Check[]> {
  const against = async (name: string, change: Change): Promise<Check> => ({
    name: `Change of the H-mode's stored energy with half the ${name}`,
    value: percentOff(
      (await discharge('d3d2024', 'h-mode', change)).end[Scalar.storedEnergy],
      end[Scalar.storedEnergy],
    ),
    unit: '%',
    atMost: 2,
  });
  return [
    await against("mesh's cells", ({ mesh }) => ({
      mesh: { ...mesh, profilePoints: 47, ratio: Math.sqrt(mesh.ratio) },
    })),
    await against('time step', ({ timeStep, steps }) => ({ timeStep: timeStep / 2, steps: 2 * steps - 1 })),
  ];
}

/** Heating that rises slowly through the threshold, and falls again. */
async function hysteresis(): Promise<Check> {
  const power = { times: [0, 2, 4, 5], values: [0, 2e6, 0, 0] };
  const slow = { kind: 'heating', species: 'ions', power, position: 0, halfWidth: 0.7, degree: 2 } as const;
  const { frames } = await discharge('d3d2024', 'h-mode', ({ start, signals }) => ({
    timeStep: 0.01,
    steps: 501,
    signals: 'times' in signals ? signals.values[0]! : signals,
    sources: { slow },
    imposed: { plasmaCurrent: start.plasmaCurrent },
  }));
  return {
    name: 'Changes of mode while the heating passes the threshold slowly, up and down',
    value: modeChanges(frames),
    unit: '',
    atLeast: 2,
    atMost: 2,
  };
}

async function matching(): Promise<Check[]> {
  const { end } = await discharge('d3d2024', 'h-mode', (spec) => ({
    ...withPlasma(spec, { targetH98: 0.85 }),
    timeStep: 4e-3,
    steps: 251,
  }));
  const { frames, run } = await discharge('d3d2024', 'heated-single-null');
  const coldest = Math.min(...frames.map((frame) => frame[run.layout.ionTemperature.offset]));
  return [
    near('H98 under a target', end[Scalar.h98], 0.85, '', 2),
    { name: 'Lowest central Ti of heated-single-null, in keV', value: coldest / 1e3, unit: '', atLeast: 1 },
  ];
}

export async function confinement(): Promise<Findings> {
  const hMode = await discharge('d3d2024', 'h-mode');
  const checks = [...(await publishedPlasmas(hMode)), ...(await balances()), ...(await resolution(hMode))];
  return { checks: [...checks, await hysteresis(), ...(await matching())] };
}
