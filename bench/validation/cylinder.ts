// A round plasma of aspect ratio 40, which diffuses as a straight cylinder does.
import { targetShape } from '../../src/model/geometry/targetShape';
import { Scalar, slice } from '../../src/solver/frame';
import type { Slot } from '../../src/solver/quantities';
import type { RunSpec } from '../../src/solver/runSpec';
import { Solver } from '../../src/solver/solver';
import { framesOf } from '../runInput';
import { kineticPlasma, MU0, plainSpec, powerLawProfile } from '../settings';
import { plasmaModule } from '../solvers';
import { percentOff, type Findings, type Plot } from './check';
import { ringMachine } from './ringMachine';

const [R0, A, IP] = [20, 0.5, 5e4];
/** The first zeros of the Bessel functions J0 and J1. */
const J0_ZEROS = [2.404826, 5.520078, 8.653728, 11.791534, 14.930918];
const J1_ZERO = 3.831706;
const STEPS = 400;

/** Jₙ(x) = (1/π) ∫ cos(nτ − x sin τ) dτ over half a turn. */
function bessel(n: number, x: number): number {
  const angles = Array.from({ length: 64 }, (_, i) => (Math.PI * (i + 0.5)) / 64);
  return angles.reduce((sum, angle) => sum + Math.cos(n * angle - x * Math.sin(angle)), 0) / 64;
}

interface History {
  rho: number[];
  frames: Float64Array[];
  profile(step: number, which: Slot): number[];
}

function run(solver: Solver, duration: number, given: Partial<RunSpec>): History {
  const round = { elongation: 1, triangularity: 0, xPoint: false };
  const start = {
    plasmaCurrent: IP,
    toroidalField: 4,
    fieldRadius: R0,
    guess: { r: R0, z: 0 },
    currentProfile: powerLawProfile({ beta0: 0.02, m: 1, n: 1, r0: R0 }),
  };
  const fit = solver.fitShape({
    ...start,
    ...targetShape({ r: R0, z: 0, minorRadius: A, upper: round, lower: round }),
    economy: 1e-5,
  });
  if (!fit.ok) throw new Error(fit.reason);
  const cylinder = solver.start(
    plainSpec(fit.coilCurrents, start, {
      timeStep: duration / STEPS,
      steps: STEPS + 1,
      controllers: {
        radial: { kind: 'feedback', coils: [0], target: fit.axis[0] },
        vertical: { kind: 'artificialField' },
      },
      mesh: { profilePoints: 40, ratio: 1, outlinePoints: 63 },
      ...given,
      imposed: { plasmaCurrent: IP, ...given.imposed },
    }),
  );
  const frames = framesOf(cylinder);
  if (cylinder.failure) throw new Error(cylinder.failure.reason);
  return {
    rho: Array.from(cylinder.rho),
    frames,
    profile: (step, which) => Array.from(slice(frames[step], cylinder.layout[which])),
  };
}

/** At a fixed total current, the departure from a flat current decays at the rate η j₁,₁²/(μ0 a²). */
function currentDiffusion(solver: Solver): Findings {
  const resistivity = 2e-7;
  const exactRate = (resistivity * J1_ZERO ** 2) / (MU0 * A * A);
  const plasma = kineticPlasma(100, 10, {
    resistivity: { kind: 'uniform', value: resistivity },
    evolveTemperatures: false,
    evolveDensity: false,
  });
  const { frames, profile } = run(solver, 4 / exactRate, { plasma });
  // Differences of three equally spaced values leave out the steady part.
  const [early, middle, late] = [0.5, 0.75, 1].map(
    (fraction) => profile(fraction * STEPS, 'currentDensity')[0],
  );
  const rate = Math.log((early - middle) / (middle - late)) / frames[STEPS / 4][Scalar.time];
  // Once the current has settled, the boundary's loop voltage is Ohm's, for the current that is not driven.
  const driven = { kind: 'currentDrive', current: 0.4 * IP, position: 0, halfWidth: 1, degree: 1 } as const;
  const voltageError = (history: Float64Array[], ohmicCurrent: number): number => {
    const [before, after] = [history[0.9 * STEPS], history[STEPS]];
    const change = (scalar: number): number => after[scalar] - before[scalar];
    return percentOff(
      change(Scalar.fluxConsumed) / change(Scalar.time),
      (resistivity * 2 * R0 * ohmicCurrent) / (A * A),
    );
  };
  const settled = (sources: RunSpec['sources']): Float64Array[] =>
    run(solver, 8 / exactRate, { plasma, sources }).frames;
  return {
    checks: [
      {
        name: "Rate of flux consumption against Ohm's law",
        value: voltageError(settled({}), IP),
        unit: '%',
        atMost: 2,
      },
      {
        name: 'The same with 40 % of the current driven',
        value: voltageError(settled({ driven }), 0.6 * IP),
        unit: '%',
        atMost: 2,
      },
      {
        name: 'Decay rate of the slowest current mode',
        value: percentOff(rate, exactRate),
        unit: '%',
        atMost: 3,
      },
    ],
  };
}

/** A parabolic temperature decays as Σ 8 J0(jₙρ)/(jₙ³ J1(jₙ))·exp(−jₙ² χt/(1.5 a²)). */
function heatDiffusion(solver: Solver): Findings {
  const [chi, axis, edge] = [1, 100, 10];
  const duration = (1.5 * A * A) / (chi * J0_ZEROS[0] ** 2);
  const plasma = kineticPlasma(axis, edge, {
    resistivity: { kind: 'uniform', value: 0 },
    transport: { kind: 'uniform', diffusivity: chi },
  });
  const { rho, frames, profile } = run(solver, duration, {
    plasma,
    // So thin that its cooling leaves its size alone.
    imposed: { electronDensity: { rho: [0], values: [2e17] } },
  });
  const exact = (step: number): number[] =>
    rho.map((x) =>
      J0_ZEROS.reduce((sum, zero) => {
        const decay = Math.exp((-zero * zero * chi * frames[step][Scalar.time]) / (1.5 * A * A));
        return sum + ((axis - edge) * 8 * bessel(0, zero * x) * decay) / (zero ** 3 * bessel(1, zero));
      }, edge),
    );
  const steps = [STEPS / 4, STEPS];
  const errors = steps.flatMap((step) =>
    profile(step, 'electronTemperature').map(
      (te, i) => Math.abs(te - exact(step)[i]) / (exact(step)[0] - edge),
    ),
  );
  const plot: Plot = {
    key: 'heat-diffusion',
    title: 'Heat diffusion in a cylinder',
    xLabel: 'ρ',
    yLabel: 'Te (eV)',
    series: steps.flatMap((step) => {
      const when = `${(1e3 * frames[step][Scalar.time]).toFixed(0)} ms`;
      return [
        { label: `Separatrix, ${when}`, x: rho, y: profile(step, 'electronTemperature') },
        { label: `exact, ${when}`, x: rho, y: exact(step), points: true },
      ];
    }),
  };
  return {
    checks: [
      {
        name: 'Temperature profile against its Bessel series',
        value: 100 * Math.max(...errors),
        unit: '%',
        atMost: 1,
      },
    ],
    plots: [plot],
  };
}

export function cylinder(): Findings {
  const solver = new Solver(plasmaModule, ringMachine(R0 - A, R0 + A, A));
  const [current, heat] = [currentDiffusion(solver), heatDiffusion(solver)];
  return { checks: [...current.checks, ...heat.checks], plots: heat.plots };
}
