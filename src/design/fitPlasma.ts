// The inverse solve for a goal, with the reasons why it fails or falls short.
import { distanceToCurve, greatestDistance, type Point } from '../model/geometry/curves';
import { areaAndCentroid, boundsOf, encloses } from '../model/geometry/outline';
import type { TargetShape } from '../model/geometry/targetShape';
import type { Machine } from '../model/machine';
import { quantity, rounded } from '../model/text/digits';
import { MAX_GROWTH_RATE } from '../solver/bridge/codes';
import { overlappedSolid } from '../solver/solids';
import type { Solver } from '../solver/solver';
import type { PlasmaFit, PlasmaGoal, SolvedPlasma } from './goals';
import { listed } from '../model/text/listed';
import { FIRST_STEP, specOf, ohmicKinetics, type Kinetics, type FirstPlasma } from './presetSpec';
import { attempt, DesignError, runTrial } from './trial';

export interface Fitted {
  start: FirstPlasma;
  plasma: SolvedPlasma;
  /** [m] */
  error: number;
}

/** Shares of the minor radius: how far a target may cross the limiter, and the errors of a good and a poor fit. */
const MOST_OVERLAP = 0.15;
const GOOD_FIT = 0.06;
const POOR_FIT = 0.18;
/** Dearer currents give a gentler field, in which the iteration may converge where it did not. */
const ECONOMIES = [5e-3, 0.02, 0.08];
/** Cheaper ones are tried where the fit is poor, and kept if they bring its error down to this share. */
const LAVISH = 1e-3;
const WORTHWHILE = 0.7;
const LEAST_CELLS = 60;
/** From this many, where they stand matters more than their number. */
const ENOUGH_CIRCUITS = 10;

const millimetres = (metres: number): string => `${rounded(1e3 * metres, 3)} mm`;
const place = ([r, z]: Point): string => `R = ${Math.round(1e3 * r)} mm, Z = ${Math.round(1e3 * z)} mm`;

function sizeOf({ outline }: TargetShape): { r0: number; a: number; kappa: number } {
  const { left, right, bottom, top } = boundsOf(outline);
  return { r0: (left + right) / 2, a: (right - left) / 2, kappa: (top - bottom) / (right - left) };
}

/** Without the points that stick out of the limiter a little. */
function reachable({ machine: { limiter, domain }, solids }: Solver, target: TargetShape): TargetShape {
  const { a } = sizeOf(target);
  const depthOutside = (point: Point): number =>
    encloses(limiter, point) ? 0 : distanceToCurve(point, limiter);
  const worst = target.outline.reduce((a, b) => (depthOutside(b) > depthOutside(a) ? b : a));
  const isInside = (point: Point): boolean => depthOutside(point) < Math.min(5e-4, 0.01 * a);
  const outline = target.outline.filter(isInside);
  if (depthOutside(worst) > MOST_OVERLAP * a || outline.length < target.outline.length / 3) {
    throw new DesignError(
      `The plasma shape lies outside the limiter, by ${millimetres(depthOutside(worst))} at ${place(worst)}. Move or shrink it.`,
    );
  }
  const cellArea = ((domain.r_max - domain.r_min) * (domain.z_max - domain.z_min)) / 64 ** 2;
  if (areaAndCentroid(target.outline).area < LEAST_CELLS * cellArea)
    throw new DesignError(
      'The plasma shape is too small beside the limiter for the grid to resolve. Enlarge it.',
    );
  const buried = overlappedSolid(solids, target.outline);
  if (buried) throw new DesignError(`${buried.name} lies inside the plasma shape. Move one of them.`);
  return { outline, xPoints: target.xPoints.filter(isInside) };
}

/** The best of the fits that a run can start from. Throws a `DesignError` if there is none. */
export function fitFirstPlasma(solver: Solver, goal: PlasmaGoal, given?: Kinetics): Fitted {
  const { current, field, target } = goal;
  const size = sizeOf(target);
  const kinetics = given ?? ohmicKinetics({ ...size, ip: current, b_tor: field });
  const { outline, xPoints } = reachable(solver, target);
  const limits = goal.limits.map(({ maxCurrent = Infinity, range, heldCurrent }) => ({
    min: heldCurrent ?? range?.[0] ?? -maxCurrent,
    max: heldCurrent ?? range?.[1] ?? maxCurrent,
  }));
  const plasma = { plasmaCurrent: current, toroidalField: field, fieldRadius: size.r0 };
  let failure = new DesignError('No equilibrium near this shape was found with these coils.');
  function fitWith(nulls: readonly Point[], economy: number): Fitted | undefined {
    const fit = solver.fitShape({
      outline,
      xPoints: nulls,
      ...plasma,
      currentProfile: kinetics.profile,
      limits,
      economy,
    });
    if (!fit.ok) return undefined;
    const { axis, coilCurrents } = fit;
    const start = { ...kinetics, current, field, fieldRadius: size.r0, axis, coilCurrents };
    const trial = attempt(() => runTrial(solver, specOf(solver.machine, start, FIRST_STEP)));
    if (trial instanceof DesignError) return void (failure = trial);
    return { start, plasma: trial.plasma, error: greatestDistance(target.outline, trial.plasma.boundary) };
  }
  const converging = (nulls: readonly Point[]): Fitted | undefined =>
    ECONOMIES.reduce<Fitted | undefined>((found, economy) => found ?? fitWith(nulls, economy), undefined);

  let best = converging(xPoints);
  const improve = (other: () => Fitted | undefined): void => {
    const error = best?.error ?? Infinity;
    const fitted = error > POOR_FIT * size.a ? other() : undefined;
    if (fitted && fitted.error < WORTHWHILE * error) best = fitted;
  };
  improve(() => fitWith(xPoints, LAVISH));
  if (xPoints.length > 0) improve(() => converging([]));
  if (!best) throw failure;
  return best;
}

/** Says what the limits cost, if a fit without them is better than this error. */
function blameLimits(solver: Solver, goal: PlasmaGoal, error: number): string | undefined {
  if (goal.limits.every(({ maxCurrent, heldCurrent }) => (maxCurrent ?? heldCurrent) === undefined)) return;
  const free = attempt(() => fitFirstPlasma(solver, { ...goal, limits: [] }));
  if (free instanceof DesignError || free.error > WORTHWHILE * error) return undefined;
  const loads = goal.limits.map(
    ({ maxCurrent = Infinity }, i) => Math.abs(free.start.coilCurrents[i]) / maxCurrent,
  );
  const worst = loads.indexOf(Math.max(...loads));
  const { coils } = solver.machine;
  if (loads[worst] <= 1) {
    const held = coils.filter((_, i) => goal.limits[i].heldCurrent !== undefined).map(({ name }) => name);
    return `The shape needs other currents in ${listed(held)}. Let the fit change them.`;
  }
  const needed = quantity(Math.abs(free.start.coilCurrents[worst]), 'A');
  const limit = quantity(goal.limits[worst].maxCurrent!, 'A');
  const possible = quantity(Math.abs(goal.current) / loads[worst], 'A');
  return `${coils[worst].name} would need ${needed} a turn, and its limit is ${limit}. Give it more turns, or lower the plasma current to ${possible}.`;
}

function blameCoils({ coils }: Machine, lacksXPoint: boolean): string {
  const advice = lacksXPoint ? 'An X-point needs a coil beyond it, on a circuit of its own. ' : '';
  const remedy =
    coils.length < ENOUGH_CIRCUITS ? 'more circuits, spread round the plasma' : 'coils nearer the plasma';
  return `${advice}Try ${remedy}, or a rounder shape.`;
}

function whyInexact(solver: Solver, goal: PlasmaGoal, { plasma, error }: Fitted): string {
  const { limiter } = solver.machine;
  const { outline, xPoints } = goal.target;
  const gap = Math.min(...outline.map((point) => distanceToCurve(point, limiter)));
  if (xPoints.length === 0 && gap > error / 3 && outline.every((point) => encloses(limiter, point)))
    return `The shape has no X-point and is ${millimetres(gap)} from the limiter, so the plasma grows beyond it. Let it touch the limiter, or give it a corner.`;
  const lacksXPoint = plasma.map.xPoints.length < xPoints.length;
  const cause = blameLimits(solver, goal, error) ?? blameCoils(solver.machine, lacksXPoint);
  return `These coils make the shape only to within ${millimetres(error)}. ${cause}`;
}

/** Like `fitFirstPlasma`, with a failure's likely cause. */
export function fitOrExplain(solver: Solver, goal: PlasmaGoal): Fitted {
  reachable(solver, goal.target);
  const fitted = attempt(() => fitFirstPlasma(solver, goal));
  if (!(fitted instanceof DesignError)) return fitted;
  const cause =
    blameLimits(solver, goal, Infinity) ?? blameCoils(solver.machine, goal.target.xPoints.length > 0);
  const isWeakField = fitted.message.includes('toroidal field');
  throw new DesignError(
    isWeakField
      ? 'The toroidal field is too weak for this current. Raise the field or lower the current.'
      : `These coils hold no plasma near this shape. ${cause}`,
  );
}

/** How a fit misses its shape, if it does so by much, and what a real plasma could not bear. */
export function shortcomings(solver: Solver, goal: PlasmaGoal, fitted: Fitted): string[] {
  return [
    ...(fitted.error > GOOD_FIT * sizeOf(goal.target).a ? [whyInexact(solver, goal, fitted)] : []),
    ...(fitted.plasma.q95 < 2
      ? ['With q95 below 2 a real plasma would disrupt. Lower the current or raise the field.']
      : []),
  ];
}

export function fitPlasma(solver: Solver, goal: PlasmaGoal): PlasmaFit {
  const fitted = fitOrExplain(solver, goal);
  const { plasma, error } = fitted;
  const remarks = shortcomings(solver, goal, fitted);
  if (plasma.growthRate >= MAX_GROWTH_RATE) {
    remarks.push(
      'No feedback could hold this plasma vertically. Bring a vessel or passive plates closer, or lower the elongation.',
    );
  }
  return { ...plasma, error, remarks };
}
