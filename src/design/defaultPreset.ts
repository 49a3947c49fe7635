// A preset for a machine file that brings none.
import { minBy } from 'es-toolkit';
import type { MachineFile, MachineStart } from '../formats/machine';
import { areaAndCentroid } from '../model/geometry/outline';
import { targetShape } from '../model/geometry/targetShape';
import { presetFrom, type Workbench } from './designPreset';
import { fitOrExplain } from './fitPlasma';
import { limitOf, type PlasmaGoal, type ProvenPreset } from './goals';
import { shapeFilling, targetOf } from './replica/plasma';
import { FIRST_STEP, specOf, ohmicKinetics, peakedProfile } from './presetSpec';
import { attempt, DesignError, runTrial } from './trial';

function fromStart(bench: Workbench, start: MachineStart): ProvenPreset {
  const { solver } = bench;
  const { ip, b_tor, profile } = start;
  const first = {
    ...ohmicKinetics({ ...solver.machine.nominal, ip, b_tor }),
    profile: peakedProfile(profile.beta0, profile.r0, profile.m, profile.n),
    current: ip,
    field: b_tor,
    fieldRadius: start.b_tor_radius,
    axis: start.axis,
    coilCurrents: start.coil_currents.map((current) => Math.sign(ip) * current),
  };
  const { plasma } = runTrial(solver, specOf(solver.machine, first, FIRST_STEP));
  return presetFrom(bench, { start: first, plasma, error: 0 });
}

/** The nominal plasma does not say whether it is diverted, so the kind that fits best is taken. */
function fromNominal(bench: Workbench): ProvenPreset {
  const { limiter, nominal, coils } = bench.solver.machine;
  const half = (xPoint: boolean): { elongation: number; triangularity: number; xPoint: boolean } => ({
    elongation: nominal.kappa,
    triangularity: nominal.delta,
    xPoint,
  });
  const size = { r: nominal.r0, z: areaAndCentroid(limiter).centroid[1], minorRadius: nominal.a };
  const goalFor = (target: PlasmaGoal['target']): PlasmaGoal => ({
    target,
    current: nominal.ip,
    field: nominal.b_tor,
    limits: coils.map(({ supply }) => limitOf(supply)),
  });
  const fits = [0, 1, 2].flatMap((nulls) => {
    const goal = goalFor(targetShape({ ...size, upper: half(nulls > 1), lower: half(nulls > 0) }));
    const fitted = attempt(() => fitOrExplain(bench.solver, goal));
    return fitted instanceof DesignError ? [] : [{ goal, fitted }];
  });
  const best = minBy(fits, ({ fitted }) => fitted.error);
  if (best) return presetFrom(bench, best.fitted, best.goal);
  const goal = goalFor(targetOf(shapeFilling(limiter)));
  const proven = presetFrom(bench, fitOrExplain(bench.solver, goal), goal);
  const warning = 'The nominal shape cannot be fitted, so the plasma fills the limiter instead.';
  return { ...proven, warnings: [warning, ...proven.warnings] };
}

export function defaultPreset(bench: Workbench, { start }: MachineFile): ProvenPreset {
  return start ? fromStart(bench, start) : fromNominal(bench);
}
