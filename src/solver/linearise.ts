// The states are the fluxes that the circuits link, which only resistance and voltage can change:
// d(flux)/dt = V − drop. So one impulse in each circuit, answered by the full solver, gives a column of A and C.
import { partition } from 'es-toolkit/array';
import { MU0 } from '../model/constants';
import { signalPerAmpere } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import type { RunTask } from './bridge/runTask';
import { Scalar } from './frame';
import type { LinearModel } from './linearModel';
import { linearOutputs } from './linearOutputs';
import type { FrameKey } from './results';
import type { RunSpec } from './runSpec';

/** An impulse's size against the plasma's own flux: far above the solver's tolerance, and still linear. */
const IMPULSE = 1e-4;
/** An X-point that an impulse moves by this share of the minor radius has changed places with another. */
const JUMP = 0.05;
const X_POINTS = [Scalar.xPoint1R, Scalar.xPoint1Z, Scalar.xPoint2R, Scalar.xPoint2Z, Scalar.psiXPoint2];

export class NoLinearModel extends Error {}

/** Per unit of one channel's impulse. */
interface Column {
  drops: Float64Array;
  frame: Float64Array;
}

function notesOn({ controllers }: RunSpec, frame: Float64Array, leftOut: string[]): string[] {
  const kinds = Object.values(controllers).map((controller) => controller?.kind);
  const notes: [applies: unknown, text: string][] = [
    [kinds.includes('feedback'), 'The built-in position feedback is left out: this is the open-loop plant.'],
    [
      kinds.includes('artificialField') ||
        frame[Scalar.artificialRadialField] ||
        frame[Scalar.artificialVerticalField],
      'An artificial field acts on the plasma, and does so in this model too.',
    ],
    [frame[Scalar.artificialVoltage], 'The plasma current is imposed, and is so in this model too.'],
    [leftOut.length > 0, `These outputs do not exist in this state, or jump near it: ${leftOut.join(', ')}.`],
  ];
  return notes.filter(([applies]) => applies).map(([, text]) => text);
}

/** Leaves the run as it was, to the bit. */
export function linearise(
  task: RunTask,
  instance: PlasmaInstance,
  run: FrameKey & { spec: RunSpec },
): LinearModel {
  const { coils, passives } = run.machine;
  const { drives } = run.spec;
  const conductors = [...coils, ...passives];
  const present = task.frame;
  const isPrescribed = (channel: number): boolean => drives[channel] === 'current';

  /** Each impulse gives its circuit about the same small share of the plasma's magnetic energy. */
  function impulseSize(channel: number): number {
    const plasma = MU0 * present[Scalar.geometricR];
    const own = channel < conductors.length ? instance.inductance(channel, channel) : plasma;
    const flux = IMPULSE * Math.abs(present[Scalar.ip]) * Math.sqrt(own * plasma);
    return isPrescribed(channel) ? flux / own : flux;
  }

  let xPointsJump = false;
  const columns = task.probing((impulse): Column[] => {
    const answer = (channel: number, amount: number): Column => {
      const column = impulse(channel, amount);
      if (!column) throw new NoLinearModel('The plasma is too close to being lost to have a linear model.');
      const shift = (slot: number): number => Math.abs(column.frame[slot] - present[slot]);
      xPointsJump ||= shift(Scalar.xPoint1R) + shift(Scalar.xPoint1Z) > JUMP * present[Scalar.minorRadius];
      xPointsJump ||= shift(Scalar.xPoint2R) + shift(Scalar.xPoint2Z) > JUMP * present[Scalar.minorRadius];
      return column;
    };
    return Array.from(answer(0, 0).drops, (_, channel) => {
      const size = impulseSize(channel);
      const [up, down] = [answer(channel, size), answer(channel, -size)];
      const slope = (key: keyof Column): Float64Array =>
        up[key].map((value, i) => (value - down[key][i]) / (2 * size));
      return { drops: slope('drops'), frame: slope('frame') };
    });
  });

  const [outputs, leftOut] = partition(
    linearOutputs(run),
    ({ offset }) =>
      !(xPointsJump && X_POINTS.includes(offset)) &&
      columns.every(({ frame }) => Number.isFinite(frame[offset] + present[offset])),
  );
  const states = columns.map((_, channel) => channel).filter((channel) => !isPrescribed(channel));
  const perSignal = (coil: number, value: number): number =>
    isPrescribed(coil) ? value / signalPerAmpere(coils[coil]) : 0;
  const stateName = (channel: number): string =>
    channel < conductors.length
      ? `${channel < coils.length ? 'coil' : 'wall'}_flux.${conductors[channel].name}`
      : `plasma_flux.${channel - conductors.length}`;
  return {
    time: present[Scalar.time],
    state_names: states.map(stateName),
    state_units: states.map(() => 'Wb'),
    input_names: coils.map(({ name }) => name),
    input_units: drives.map((drive) => (drive === 'voltage' ? 'V' : 'A-turns')),
    output_names: outputs.map(({ name }) => name),
    output_units: outputs.map(({ unit }) => unit),
    A: states.map((row) => states.map((channel) => -columns[channel].drops[row])),
    B: states.map((row) =>
      coils.map((_, coil) =>
        coil === row && drives[coil] === 'voltage' ? 1 : perSignal(coil, -columns[coil].drops[row]),
      ),
    ),
    C: outputs.map(({ offset, scale }) => states.map((channel) => columns[channel].frame[offset] * scale)),
    D: outputs.map(({ offset, scale }) =>
      coils.map((_, coil) => perSignal(coil, columns[coil].frame[offset] * scale)),
    ),
    y0: outputs.map(({ offset, scale }) => present[offset] * scale),
    notes: notesOn(
      run.spec,
      present,
      leftOut.map(({ name }) => name),
    ),
  };
}
