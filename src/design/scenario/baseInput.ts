// A scenario as an input that still lacks its coils' waveforms and their control.
import { isPlainObject, mapValues, omit, range, toMerged } from 'es-toolkit';
import { toInput } from '../../formats/nsfsim/fromSpec';
import { EXTENSION_KEY } from '../../formats/nsfsim/input';
import type { JsonObject } from '../../formats/nsfsim/normalise';
import { extentOf, type Scenario } from '../../formats/scenario';
import type { Machine } from '../../model/machine';
import { rounded } from '../../model/text/digits';
import type { Run } from '../../solver/run';
import { ohmicKinetics, specOf, TABLE_POINTS, UNSTEERED, type ProfileTables } from '../presetSpec';
import type { Targets } from './targets';

const GREENWALD_SHARE = 0.3;
/** A step's reported voltage may pass by a little the limit that each of its substeps kept. */
const VOLTAGE_RESERVE = 0.97;

export interface Timing {
  timeStep: number;
  keySteps: number[];
}

export function peakCurrent({ keyframes }: Scenario): number {
  return Math.max(...keyframes.map(({ ip = 0 }) => Math.abs(ip)));
}

export type Limits = Scenario['limits'][string];

/** For each coil: the scenario's, or else the machine's. */
export function limitsOf({ limits }: Pick<Scenario, 'limits'>, { coils }: Machine): Limits[] {
  return coils.map(({ name, supply }) => ({
    current: supply?.current,
    voltage: supply?.voltage,
    ...(Object.hasOwn(limits, name) && limits[name]),
  }));
}

function supplies(scenario: Scenario, machine: Machine): object {
  const entries = limitsOf(scenario, machine).flatMap(({ current, voltage }, i) => {
    const reserved =
      typeof voltage === 'object'
        ? voltage.map((volts) => rounded(VOLTAGE_RESERVE * volts))
        : voltage && rounded(VOLTAGE_RESERVE * voltage);
    return current || voltage ? [[machine.coils[i].name, { current, voltage: reserved }]] : [];
  });
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}

/** A run's present p′ and FF′, as they are for a positive current. */
export function profileOf(run: Run): ProfileTables {
  const { pprime, ffprime } = run.fluxFrame();
  const sign = Math.sign(run.read('ip'));
  const psiNorm = range(TABLE_POINTS).map((i) => i / (TABLE_POINTS - 1));
  const sampled = (table: Float64Array): number[] =>
    psiNorm.map((place) => rounded(sign * table[place * (table.length - 1)], 5) + 0);
  return { kind: 'tables', psiNorm, pprime: sampled(pprime), ffprime: sampled(ffprime) };
}

/** The keys of an input that give them. */
export function tablesOf({ psiNorm, pprime, ffprime }: ProfileTables): JsonObject {
  return {
    param_mode: 6,
    rho_initial: psiNorm,
    plasma_pressure_derivative: pprime,
    plasma_current_derivative: ffprime,
  };
}

/** The first plasma is a guess at an ohmic one, which `parameters` can replace. */
export function baseInput(
  scenario: Scenario,
  machine: Machine,
  targets: Targets,
  { timeStep, keySteps }: Timing,
): JsonObject {
  const {
    keyframes,
    b_tor = machine.nominal.b_tor,
    center = machine.nominal.r0,
    zeff,
    fuel,
    parameters = {},
  } = scenario;
  const [{ time, ne_avg, ne_profile }] = keyframes;
  const ip = targets.current(time);
  const { r, z, minorRadius: a, halfHeight } = extentOf(targets.shape(time).outline);
  const kinetics = ohmicKinetics({ r0: r, a, kappa: halfHeight / a, ip, b_tor });
  const warmth = Math.sqrt(Math.abs(ip) / peakCurrent(scenario));
  const density = ne_avg ? 1e19 * ne_avg : (GREENWALD_SHARE * 1e14 * Math.abs(ip)) / (Math.PI * a * a);
  const first = {
    ...kinetics,
    ...mapValues(
      { electronTemperature: kinetics.electronTemperature, ionTemperature: kinetics.ionTemperature },
      (axis) => Math.max(warmth * axis, 2 * kinetics.edgeTemperature),
    ),
    profiles: ne_profile ? {} : { density: rounded(density, 4) },
    current: ip,
    field: b_tor,
    fieldRadius: center,
    axis: [r, z] as const,
    coilCurrents: machine.coils.map(() => 0),
  };
  const spec = specOf(machine, first, { steering: UNSTEERED, steps: 0, duration: 0, holdsCurrent: false });
  const input = toInput({ ...spec, timeStep, steps: keySteps.at(-1)! + 1 });
  const own = {
    start: spec.start.density ? { density: spec.start.density } : {},
    plasma: { fuel },
    supplies: supplies(scenario, machine),
    supplyLimits: 'all',
  };
  const given = parameters[EXTENSION_KEY];
  const steps = keyframes.map((keyframe, i) => ({
    step: keySteps[i],
    ...omit(keyframe, ['time', 'ip', 'shape']),
  }));
  return {
    ...input,
    zeff_axis: zeff,
    zeff_bndry: zeff,
    ...parameters,
    [EXTENSION_KEY]: isPlainObject(given) ? toMerged(own, given) : (given ?? own),
    steps: steps.with(0, { ...steps[0], ...(input.steps as object[])[0] }),
  };
}
