// A shape fitted at a later step, judged by running the filled-in input from its start.
import { toDraftParts, type Draft } from '../../src/formats/nsfsim/editing/draft';
import { applyFit } from '../../src/formats/nsfsim/editing/shapeEdits';
import { DraftFitter, type DraftFit, type DraftTarget } from '../../src/formats/nsfsim/editing/shapeSignals';
import { inputSpec } from '../../src/formats/nsfsim/inputSpec';
import { greatestDistance } from '../../src/model/geometry/curves';
import { measureShape, type ShapeHalf, type ShapeParameters } from '../../src/model/geometry/targetShape';
import type { Run } from '../../src/solver/run';
import type { Solver } from '../../src/solver/solver';
import { loadPresets } from '../../src/twins';
import { solverFor } from '../solvers';
import { percentOff, type Check, type Findings } from './check';

const TWINS = ['d3d2024', 'mastu', 'iter', 'sparc', 'smart2024'];
const STEP = 500;

export function fitDraft(solver: Solver, draft: Draft, target: DraftTarget): DraftFit {
  const fitting = new DraftFitter(solver, draft).fit(target);
  for (let next = fitting.next(); ; next = fitting.next()) if (next.done) return next.value;
}

function runToStep(solver: Solver, { parameters, steps }: Draft): Run {
  const run = solver.start(inputSpec(solver.machine, { ...parameters, steps }));
  while (run.steps <= STEP) if (!run.step()) throw new Error(run.failure!.reason);
  return run;
}

/** By 6 %. X-points move less, and a limited plasma stays on the inner wall. */
function smaller({ r, z, minorRadius, upper, lower }: ShapeParameters): ShapeParameters {
  const half = (own: ShapeHalf): ShapeHalf => ({
    ...own,
    elongation: own.elongation * (own.xPoint ? 1.04 : 1),
  });
  const shift = upper.xPoint || lower.xPoint ? 0 : 0.06 * minorRadius;
  return { r: r - shift, z, minorRadius: 0.94 * minorRadius, upper: half(upper), lower: half(lower) };
}

export async function laterShapes(): Promise<Findings> {
  const checks: Check[] = [];
  for (const twin of TWINS) {
    const solver = await solverFor(twin);
    const [preset] = await loadPresets(twin);
    // The fit is judged, not the supplies: those of DIII-D's radial feedback are saturated at that step.
    const separatrix = { ...(preset.input.separatrix as object), supplyLimits: 'none' };
    const draft = toDraftParts({ ...preset.input, separatrix }, preset.name) as Draft;
    const before = runToStep(solver, draft);
    const { outline, xPoints } = before.boundary();
    const shape = smaller(measureShape(outline, xPoints));
    const target = { shape, fallback: shape, step: STEP, shiftsLater: true };
    const fit = fitDraft(solver, draft, target);
    if (!fit.ok) throw new Error(`${twin}: ${fit.reason}`);
    const after = runToStep(solver, applyFit(draft, fit, target));
    const gap = greatestDistance(fit.target.outline, after.boundary().outline);
    const { name } = solver.machine;
    checks.push(
      {
        name: `${name}: boundary from its target, over the minor radius`,
        value: (100 * gap) / shape.minorRadius,
        unit: '%',
        atMost: 3,
        detail: `${(1e3 * gap).toFixed(1)} mm; the fit said ${(1e3 * fit.error).toFixed(1)} mm`,
      },
      {
        name: `${name}: change of current`,
        value: percentOff(after.read('ip'), before.read('ip')),
        unit: '%',
        atMost: 2,
      },
    );
  }
  return { checks };
}
