import { Scalar } from '../../src/model/simulation/codes';
import { readInput } from '../../src/model/simulation/readInput';
import { StepSchedule } from '../../src/model/simulation/schedule';
import type { KineticPlasma } from '../../src/model/simulation/settings';
import { toSolverSettings } from '../../src/model/simulation/toSolver';
import { loadPreset } from '../../src/twins';
import { strictStep } from '../cases/solve';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

interface Discharge {
  frames: Float64Array[];
  timeStep: number;
  firstQ: Float64Array;
  lastQ: Float64Array;
}

/** DIII-D's heated discharge, with changes to its plasma model. */
async function heatedDischarge(steps: number, changes: Partial<KineticPlasma>): Promise<Discharge> {
  const solver = await solverFor('d3d2024');
  const { input } = readInput((await loadPreset('d3d2024')).input, solver.machine);
  const settings = toSolverSettings(input, solver.machine);
  const schedule = new StepSchedule(input, solver.machine);
  const simulation = solver.start({
    ...settings,
    plasma: { ...(settings.plasma as KineticPlasma), ...changes },
  });
  const frames = [strictStep(simulation, schedule.controlsAt(0)).slice()];
  const firstQ = simulation.fluxFrame().q;
  while (frames.length < steps)
    frames.push(strictStep(simulation, schedule.controlsAt(frames.length)).slice());
  return { frames, timeStep: input.time_step, firstQ, lastQ: simulation.fluxFrame().q };
}

/** A perfect conductor keeps q on each surface. The flux from the axis labels them, since the edge moves. */
async function frozenFlux(): Promise<Check> {
  const { frames, firstQ, lastQ } = await heatedDischarge(300, { uniformResistivity: 0 });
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
  const integral = (scalar: Scalar): number =>
    frames.slice(1).reduce((sum, frame) => sum + timeStep * frame[scalar], 0);
  const change = (scalar: Scalar): number => frames.at(-1)![scalar] - frames[0][scalar];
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

/** ITER89-P: Yushmanov et al., Nucl. Fusion 30, 1999 (1990), for deuterium. */
async function confinement(): Promise<Check> {
  const frame = (await heatedDischarge(2000, {})).frames.at(-1)!;
  const power = frame[Scalar.heatingPower] + frame[Scalar.ohmicPower];
  const scaling =
    0.048 *
    (frame[Scalar.ip] / 1e6) ** 0.85 *
    frame[Scalar.geometricR] ** 1.2 *
    frame[Scalar.minorRadius] ** 0.3 *
    (frame[Scalar.averageDensity] / 1e20) ** 0.1 *
    frame[Scalar.toroidalField] ** 0.2 *
    Math.sqrt((2 * frame[Scalar.elongation]) / (power / 1e6));
  const time = frame[Scalar.storedEnergy] / power;
  return {
    name: "DIII-D's confinement time over ITER89-P",
    value: time / scaling,
    unit: '',
    atLeast: 0.5,
    atMost: 2,
    detail: `${(1e3 * time).toFixed(0)} ms against ${(1e3 * scaling).toFixed(0)} ms`,
  };
}

export async function conservation(): Promise<Findings> {
  return { checks: [await frozenFlux(), ...(await balances()), await confinement()] };
}
