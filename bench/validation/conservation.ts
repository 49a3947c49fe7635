import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { Scalar } from '../../src/solver/frame';
import type { KineticPlasma, RunSpec } from '../../src/solver/runSpec';
import { loadPreset } from '../../src/twins';
import { strictStep } from '../runInput';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

interface Discharge {
  frames: Float64Array[];
  timeStep: number;
  firstQ: Float64Array;
  lastQ: Float64Array;
}

/** DIII-D's heated discharge, with changes to its plasma model. */
async function heatedDischarge(
  steps: number,
  changes: Partial<KineticPlasma>,
  sources: RunSpec['sources'] = {},
): Promise<Discharge> {
  const solver = await solverFor('d3d2024');
  const spec = inputSpec(solver.machine, (await loadPreset('d3d2024')).input);
  const run = solver.start({
    ...spec,
    plasma: { ...(spec.plasma as KineticPlasma), ...changes },
    sources: { ...spec.sources, ...sources },
  });
  const frames = [strictStep(run).slice()];
  const firstQ = run.fluxFrame().q;
  while (frames.length < steps) frames.push(strictStep(run).slice());
  return { frames, timeStep: spec.timeStep, firstQ, lastQ: run.fluxFrame().q };
}

/** A perfect conductor keeps q on each surface. The flux from the axis labels them, since the edge moves. */
async function frozenFlux(): Promise<Check> {
  const { frames, firstQ, lastQ } = await heatedDischarge(300, {
    resistivity: { kind: 'uniform', value: 0 },
    mode: 'L',
  });
  const [first, last] = [frames[0], frames.at(-1)!];
  const depth = (frame: Float64Array): number => frame[Scalar.psiAxis] - frame[Scalar.psiSeparatrix];
  const changes = Array.from(firstQ.subarray(0, Math.ceil(0.9 * firstQ.length)), (q, i) => {
    const position = (i * depth(first)) / depth(last);
    const below = Math.floor(position);
    return percentOff(lastQ[below] + (position - below) * (lastQ[below + 1] - lastQ[below]), q);
  });
  const heating = percentOff(last[Scalar.storedEnergy], first[Scalar.storedEnergy]);
  return {
    name: 'Change of q out to ψn = 0.9 without resistivity, under heating',
    value: Math.max(...changes),
    unit: '%',
    atMost: 1,
    detail: `the stored energy rose by ${heating.toFixed(0)} %`,
  };
}

async function balances(): Promise<Check[]> {
  const { frames, timeStep } = await heatedDischarge(1000, { holdAverageDensity: false });
  const integral = (scalar: number): number =>
    frames.slice(1).reduce((sum, frame) => sum + timeStep * frame[scalar], 0);
  const change = (scalar: number): number => frames.at(-1)![scalar] - frames[0][scalar];
  const supplied = integral(Scalar.heatingPower) + integral(Scalar.ohmicPower);
  const lost = integral(Scalar.edgePower) + integral(Scalar.radiatedPower);
  return [
    {
      name: 'Energy unaccounted for in 100 ms, of that supplied',
      value: percentOff(lost + change(Scalar.storedEnergy), supplied),
      unit: '%',
      atMost: 1,
    },
    {
      name: 'Electrons unaccounted for in 100 ms, of the first content',
      value:
        (100 *
          Math.abs(change(Scalar.electrons) - integral(Scalar.ionisationRate) + integral(Scalar.edgeFlow))) /
        frames[0][Scalar.electrons],
      unit: '%',
      atMost: 1,
    },
  ];
}

/** Fuel that arrives at the centre has no time to leave, so all of it is found in the plasma. */
async function fuelling(): Promise<Check> {
  const [rate, steps] = [1e21, 20];
  const pellet = { kind: 'fuelling', rate, position: 0, halfWidth: 0.3, degree: 1 } as const;
  const plain = await heatedDischarge(steps + 1, { holdAverageDensity: false });
  const fuelled = await heatedDischarge(steps + 1, { holdAverageDensity: false }, { pellet });
  const gain = fuelled.frames[steps][Scalar.electrons] - plain.frames[steps][Scalar.electrons];
  return {
    name: 'Electrons gained in 2 ms of central fuelling, against those supplied',
    value: percentOff(gain, rate * steps * plain.timeStep),
    unit: '%',
    atMost: 1,
  };
}

export async function conservation(): Promise<Findings> {
  return { checks: [await frozenFlux(), ...(await balances()), await fuelling()] };
}
