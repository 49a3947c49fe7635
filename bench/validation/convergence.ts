import { mean, meanBy } from 'es-toolkit/math';
import type { Point } from '../../src/model/geometry/curves';
import { Scalar } from '../../src/solver/frame';
import type { GridSize, RunSpec } from '../../src/solver/runSpec';
import { Solver } from '../../src/solver/solver';
import { evolve } from '../cases/solve';
import { strictStep } from '../runInput';
import { MU0, plainSpec } from '../settings';
import { plasmaModule, solverFor } from '../solvers';
import type { Findings } from './check';
import { loadCase } from './referenceCases';
import { ringMachine } from './ringMachine';

// Solov'ev's equilibrium, with a uniform p′ and no FF′: ψ = DEPTH·(1 − ψn) above the boundary's.
const [R0, A, KAPPA, DEPTH] = [2, 0.5, 1.4, 0.2];
const PPRIME = (2 * DEPTH * (1 + 1 / KAPPA ** 2)) / (MU0 * (R0 * A) ** 2);
const psiNorm = (r: number, z: number): number =>
  ((r * r - R0 * R0) / (2 * R0 * A)) ** 2 + ((r * z) / (KAPPA * A * R0)) ** 2;
function boundaryAt(angle: number): Point {
  const r = Math.sqrt(R0 * R0 + 2 * A * R0 * Math.cos(angle));
  return [r, (KAPPA * A * R0 * Math.sin(angle)) / r];
}

/** In cells. The error hangs on where the plasma's edge falls between the nodes, so one grid alone says little. */
const OFFSETS = [0, 0.25, 0.5, 0.75];

const rootMeanSquare = (values: number[]): number => Math.sqrt(meanBy(values, (value) => value * value));

/** The errors of the flux at the nodes inside the plasma, relative to its depth. */
function solovevErrors(gridSize: GridSize, offset: number): number[] {
  const outline = Array.from({ length: 96 }, (_, i) => boundaryAt((2 * Math.PI * i) / 96));
  // Ip = p′ ∫ R dA = −p′ ∮ Z R dR = π p′ κ a² R0² ⟨2 sin²θ / R⟩
  const meanOverR = outline.reduce(
    (sum, [r], i) => sum + (2 * Math.sin((2 * Math.PI * i) / 96) ** 2) / r / 96,
    0,
  );
  const plasmaCurrent = Math.PI * PPRIME * KAPPA * (A * R0) ** 2 * meanOverR;
  const machine = ringMachine(boundaryAt(Math.PI)[0], boundaryAt(0)[0], 1.05 * KAPPA * A);
  const { domain } = machine;
  const outward = (offset * (domain.r_max - domain.r_min)) / (gridSize - 1);
  const upward = (offset * (domain.z_max - domain.z_min)) / (gridSize - 1);
  const [r_min, r_max] = [domain.r_min + outward, domain.r_max + outward];
  const [z_min, z_max] = [domain.z_min + upward, domain.z_max + upward];
  const solver = new Solver(plasmaModule, { ...machine, domain: { r_min, r_max, z_min, z_max } }, gridSize);
  const start: RunSpec['start'] = {
    plasmaCurrent,
    toroidalField: 2,
    fieldRadius: R0,
    guess: { r: R0, z: 0 },
    currentProfile: { kind: 'tables', psiNorm: [0, 1], pprime: [1, 1], ffprime: [0, 0] },
  };
  const fit = solver.fitShape({ ...start, outline, xPoints: [], economy: 1e-7 });
  if (!fit.ok) throw new Error(fit.reason);
  const run = solver.start(plainSpec(fit.coilCurrents, start));
  const edge = strictStep(run)[Scalar.psiSeparatrix];
  return Array.from(run.fluxFrame().psi).flatMap((psi, node) => {
    const r = r_min + ((r_max - r_min) * (node % gridSize)) / (gridSize - 1);
    const z = z_min + ((z_max - z_min) * Math.floor(node / gridSize)) / (gridSize - 1);
    return psiNorm(r, z) < 1 ? [(psi - edge) / DEPTH - (1 - psiNorm(r, z))] : [];
  });
}

/** Over the shifted grids: the error in the boundary's flux, which all nodes share, and the root mean square of the rest. */
function solovevError(gridSize: GridSize): Record<'level' | 'shape', number> {
  const all = OFFSETS.map((offset) => solovevErrors(gridSize, offset));
  const levels = all.map((errors) => mean(errors));
  const rest = all.flatMap((errors, i) => errors.map((error) => error - levels[i]));
  return { level: Math.abs(mean(levels)), shape: rootMeanSquare(rest) };
}

export async function convergence(): Promise<Findings> {
  const grids = [65, 129, 257] as GridSize[];
  const solovev = grids.map(solovevError);
  const [errors, levels] = [solovev.map(({ shape }) => shape), solovev.map(({ level }) => level)];

  const { input } = await loadCase('evolve', 'd3d-vde');
  const solver = await solverFor('d3d2024');
  // 24 ms in steps of 1 ms, after a pulse of 4 ms.
  const coarse = {
    ...input,
    dt: 1e-3,
    steps: 24,
    voltage_segments: input.voltage_segments.map((segment) => ({
      ...segment,
      until_step: segment.until_step / 4,
    })),
  };
  const divisions = [1, 2, 4, 16];
  const heights = divisions.map((count) =>
    Array.from(evolve(solver, coarse, count, 1), ({ frame }) => frame[Scalar.axisZ]).at(-1)!,
  );
  const stepErrors = heights.slice(0, -1).map((height) => Math.abs(height - heights.at(-1)!));

  const order = (values: number[]): number => Math.log2(values[0] / values[2]) / 2;
  const listed = (values: number[], scale = 1): string =>
    values.map((value) => (scale * value).toPrecision(2)).join(', ');
  return {
    checks: [
      {
        name: "Order of convergence to Solov'ev's equilibrium",
        value: order(errors),
        unit: '',
        atLeast: 1.8,
        detail: `errors on 65, 129 and 257 points: ${listed(errors)}`,
      },
      {
        name: "The same of the boundary's flux",
        value: order(levels),
        unit: '',
        atLeast: 1.8,
        detail: `errors: ${listed(levels)}`,
      },
      {
        name: 'Order of convergence in the time step, for a DIII-D displacement',
        value: order(stepErrors),
        unit: '',
        atLeast: 1.5,
        detail: `errors in mm at 1, 0.5 and 0.25 ms: ${listed(stepErrors, 1e3)}`,
      },
    ],
    plots: [
      {
        key: 'solovev',
        title: "Convergence to Solov'ev's equilibrium",
        xLabel: 'log₂ of the cells each way',
        yLabel: 'log₁₀ of the flux error',
        series: [
          { label: 'Separatrix', x: [6, 7, 8], y: errors.map(Math.log10) },
          {
            label: 'second order',
            x: [6, 7, 8],
            y: [0, 1, 2].map((i) => Math.log10(errors[0] / 4 ** i)),
            points: true,
          },
        ],
      },
    ],
  };
}
