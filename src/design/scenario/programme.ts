// The second pass: one quadratic programme over the guided run's knots.
import { chunk, range } from 'es-toolkit';
import type { Scenario } from '../../formats/scenario';
import { MU0 } from '../../model/constants';
import { rangeOf } from '../../model/supply';
import type { Run } from '../../solver/run';
import type { Solver } from '../../solver/solver';
import { limitsOf, peakCurrent } from './baseInput';

/** The error of shape, in about minor radii, that is worth a coil's whole capacity. */
const ECONOMY = 3e-3;
/** A capacity is at most this many times the current at which the coil holds the plasma's magnetic energy. */
const MOST_NATURAL = 6;
/** Of each limit, what the waveforms may use. The rest is for feedback. */
const USABLE = { current: 0.97, voltage: 0.8 };
const USABLE_BESIDE_VERTICAL = { current: 0.85, voltage: 0.6 };
/** How much dearer a current is in a coil that also holds the height. */
const VERTICAL_COST = 2;
/** No feedback has yet acted on the first plasma, and the solenoid's stray field is then at its greatest. */
const FIRST_IMPORTANCE = 4;
/** In capacities, for a coil that has no limit. */
const UNBOUNDED = 1e3;

/** Amperes per turn and volts, as they are for a positive plasma current. */
export interface Allowance {
  current: [least: number, most: number];
  voltage: [least: number, most: number];
  economy: number;
  locked: number;
  first: number;
}

export function allowancesOf(
  scenario: Scenario,
  solver: Solver,
  verticalCoils: readonly number[],
): Allowance[] {
  const { machine } = solver;
  const { keyframes } = scenario;
  const sign = Math.sign(keyframes[0].ip!);
  const duration = keyframes.at(-1)!.time - keyframes[0].time;
  return limitsOf(scenario, machine).map((limits, i) => {
    const { name, resistance } = machine.coils[i];
    const inductance = solver.inductance(i, i);
    const natural = MOST_NATURAL * peakCurrent(scenario) * Math.sqrt((MU0 * machine.nominal.r0) / inductance);
    const usable = (key: 'current' | 'voltage', share: number, far: number): Allowance['current'] => {
      const [least, most] = rangeOf(limits[key] ?? UNBOUNDED * far)
        .map((limit) => sign * share * limit)
        .sort((a, b) => a - b);
      return [least, most];
    };
    const steers = verticalCoils.includes(i);
    const shares = steers ? USABLE_BESIDE_VERTICAL : USABLE;
    const voltage = usable('voltage', shares.voltage, natural * (resistance + inductance / duration));
    const [least, most] = usable('current', shares.current, natural);
    const current: Allowance['current'] = [
      Math.max(least, voltage[0] / resistance),
      Math.min(most, voltage[1] / resistance),
    ];
    const given = (key: 'locked' | 'first_currents'): number =>
      Object.hasOwn(scenario[key] ?? {}, name) ? sign * scenario[key]![name] : NaN;
    const [locked, first] = [given('locked'), given('first_currents')];
    const reached = [...current, ...[locked, first].filter(Number.isFinite).map((value) => 1.0001 * value)];
    const capacity = Math.min(natural, Math.max(-current[0], current[1]));
    return {
      current: [Math.min(...reached), Math.max(...reached)],
      voltage,
      economy: (ECONOMY * (scenario.economy ?? 1) * (steers ? VERTICAL_COST : 1)) / capacity,
      locked,
      first,
    };
  });
}

/** One knot of the programme's answer, for a positive plasma current. */
export interface Planned {
  currents: number[];
  voltages: number[];
  /** The plasma's flux through each coil [Wb]. */
  linkages: number[];
  /** Beyond the guided run's, in about minor radii. */
  addedMisfit: number;
  /** Of the flux that should have driven the current so far [Wb]. */
  missingFlux: number;
}

export interface Plan {
  knots: Planned[];
  /** At the first knot [A]. */
  wall: number[];
}

/** The loop voltage that the wall has felt until the first knot, and for how long. */
export type Before = Record<'voltage' | 'duration', number>;

/** @param knots how many to plan, from the first @param drivesCurrent false to ask only for the shape */
export function solveProgramme(
  guided: Run,
  allowances: readonly Allowance[],
  before: Before,
  knots: number,
  drivesCurrent: boolean,
): Plan {
  const ranges = [...allowances.map(({ current }) => current), ...allowances.map(({ voltage }) => voltage)];
  const answer = Array.from(
    guided.programme({
      before,
      importance: range(knots).map((k) => 1 + FIRST_IMPORTANCE / (1 + k)),
      drivesCurrent: Number(drivesCurrent),
      middles: ranges.map(([least, most]) => (least + most) / 2),
      reaches: ranges.map(([least, most]) => (most - least) / 2),
      ...Object.fromEntries(
        (['economy', 'locked', 'first'] as const).map((key) => [key, allowances.map((each) => each[key])]),
      ),
    }),
  );
  const count = allowances.length;
  const rows = chunk(answer.splice(0, knots * (3 * count + 2)), 3 * count + 2);
  return {
    knots: rows.map((row) => {
      const [currents, voltages, linkages] = chunk(row, count);
      return { currents, voltages, linkages, addedMisfit: row[3 * count], missingFlux: row[3 * count + 1] };
    }),
    wall: answer,
  };
}
