// The states are the fluxes that the circuits link, which only resistance and voltage can change:
// d(flux)/dt = V − drop. So one impulse in each circuit, answered by the full solver, gives a column of A and C.
import { partition } from 'es-toolkit/array';
import { sumBy } from 'es-toolkit/math';
import { MU0 } from '../model/constants';
import { signalPerAmpere } from '../model/machine';
import type { PlasmaInstance } from './bridge/instance';
import type { RunTask } from './bridge/runTask';
import { Scalar } from './frame';
import type { Plant } from './linearSupplies';
import { namedOutputs } from './namedOutputs';
import type { FrameKey } from './results';
import type { RunSpec } from './runSpec';

/** An impulse's size against the plasma's own flux: far above the solver's tolerance, and still linear. */
const IMPULSE = 1e-4;
/** An X-point that an impulse moves by this share of the minor radius has changed places with another. */
const JUMP = 0.05;
const X_POINTS = (
  [
    'xPoint1R',
    'xPoint1Z',
    'xPoint2R',
    'xPoint2Z',
    'psiXPoint2',
    'innerStrikeR',
    'innerStrikeZ',
    'outerStrikeR',
    'outerStrikeZ',
  ] as const
).map((slot) => Scalar[slot]);
/** In minor radii: an impulse may hand the boundary to an X-point whose surface is this near. */
const BALANCED = 5e-3;
/** Of the pressure. */
const HEATING = 1e-3;

export class NoLinearModel extends Error {}

/** Per unit of one channel's impulse. */
interface Column {
  drops: Float64Array;
  frame: Float64Array;
  linkages: Float64Array;
}

function combined(columns: readonly Column[], weights: readonly number[]): Column {
  const sum = (key: keyof Column): Float64Array =>
    columns[0][key].map((_, i) => sumBy(columns, (column, k) => weights[k] * column[key][i]));
  return { drops: sum('drops'), frame: sum('frame'), linkages: sum('linkages') };
}

const perUnitOf = (slot: number, column: Column): Column => combined([column], [1 / column.frame[slot]]);

/** Flux that moves smoothly between the plasma's inner and outer shells, and leaves its current as it is. */
function peaking(shells: readonly Column[], isCurrentImposed: boolean): Column {
  const [even, tilted] = [0, 1].map((power) =>
    combined(
      shells,
      shells.map((_, k) => k ** power),
    ),
  );
  return isCurrentImposed
    ? tilted
    : combined([tilted, even], [1, -tilted.frame[Scalar.ip] / even.frame[Scalar.ip]]);
}

function notesOn({ controllers }: RunSpec, frame: Float64Array, leftOut: string[]): string[] {
  const kinds = [controllers.radial?.kind, controllers.vertical?.kind];
  const notes: [applies: unknown, text: string][] = [
    [
      Object.values(controllers).some((loop) => loop && !('kind' in loop && loop.kind === 'artificialField')),
      'The built-in feedback is left out: this is the open-loop plant.',
    ],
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
export function linearise(task: RunTask, instance: PlasmaInstance, run: FrameKey & { spec: RunSpec }): Plant {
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
  let linked: Float64Array = new Float64Array();
  const isKinetic = run.spec.plasma.kind === 'kinetic';
  // Impulses of both signs are needed where the answer is not straight: in the plasma, and between two X-points.
  const isBalanced = Math.abs(present[Scalar.nullBalance]) < BALANCED * present[Scalar.minorRadius];
  const probed = task.probing((impulse): Column[] => {
    const answer = (channel: number, amount: number): Column => {
      const column = impulse(channel, amount);
      if (!column) throw new NoLinearModel('The plasma is too close to being lost to have a linear model.');
      const shift = (slot: number): number => Math.abs(column.frame[slot] - present[slot]);
      xPointsJump ||= shift(Scalar.xPoint1R) + shift(Scalar.xPoint1Z) > JUMP * present[Scalar.minorRadius];
      xPointsJump ||= shift(Scalar.xPoint2R) + shift(Scalar.xPoint2Z) > JUMP * present[Scalar.minorRadius];
      return column;
    };
    const resting = answer(0, 0);
    const channels = resting.drops.length;
    linked = resting.linkages;
    return Array.from({ length: channels + Number(isKinetic) }, (_, channel) => {
      const size = channel < channels ? impulseSize(channel) : HEATING;
      if (channel >= conductors.length || isBalanced)
        return combined([answer(channel, size), answer(channel, -size)], [0.5 / size, -0.5 / size]);
      return combined([answer(channel, size), resting], [1 / size, -1 / size]);
    });
  });
  const columns = isKinetic ? probed.slice(0, -1) : probed;
  const disturbances = isKinetic
    ? [
        perUnitOf(Scalar.poloidalBeta, probed[columns.length]),
        perUnitOf(
          Scalar.internalInductance,
          peaking(columns.slice(conductors.length), task.wasGiven('imposed.plasmaCurrent')),
        ),
      ]
    : [];

  const [outputs, leftOut] = partition(
    namedOutputs(run.machine, run.layout).filter(({ isNoState }) => !isNoState),
    ({ offset }) =>
      !(xPointsJump && X_POINTS.includes(offset)) &&
      probed.every(({ frame }) => Number.isFinite(frame[offset] + present[offset])),
  );
  const states = columns.map((_, channel) => channel).filter((channel) => !isPrescribed(channel));
  const perSignal = (coil: number, value: number): number =>
    isPrescribed(coil) ? value / signalPerAmpere(coils[coil]) : 0;
  const stateName = (channel: number): string =>
    channel < conductors.length
      ? `${channel < coils.length ? 'coil' : 'wall'}_flux.${conductors[channel].name}`
      : `plasma_flux.${channel - conductors.length}`;
  const prescribed = coils.flatMap((_, coil) => (isPrescribed(coil) ? coil : []));
  const outputRow = (
    read: (of: Pick<Column, 'frame' | 'linkages'>) => number,
  ): Record<'C' | 'D' | 'F', number[]> => ({
    C: states.map((channel) => read(columns[channel])),
    D: coils.map((_, coil) => perSignal(coil, read(columns[coil]))),
    F: disturbances.map(read),
  });
  const rows = [
    ...outputs.map(({ offset, scale }) => outputRow(({ frame }) => frame[offset] * scale)),
    ...prescribed.map((coil) => outputRow(({ linkages }) => linkages[coil])),
  ];
  return {
    time: present[Scalar.time],
    state_names: states.map(stateName),
    state_units: states.map(() => 'Wb'),
    input_names: coils.map(({ name }) => name),
    input_units: drives.map((drive) => (drive === 'voltage' ? 'V' : 'A-turns')),
    output_names: [...outputs.map(({ name }) => name), ...prescribed.map(stateName)],
    output_units: [...outputs.map(({ unit }) => unit), ...prescribed.map(() => 'Wb')],
    disturbance_names: isKinetic ? ['betap', 'li'] : [],
    A: states.map((row) => states.map((channel) => -columns[channel].drops[row])),
    B: states.map((row) =>
      coils.map((_, coil) =>
        coil === row && drives[coil] === 'voltage' ? 1 : perSignal(coil, -columns[coil].drops[row]),
      ),
    ),
    C: rows.map(({ C }) => C),
    D: rows.map(({ D }) => D),
    E: states.map((row) => disturbances.map(({ drops }) => -drops[row])),
    F: rows.map(({ F }) => F),
    y0: [
      ...outputs.map(({ offset, scale }) => present[offset] * scale),
      ...prescribed.map((coil) => linked[coil]),
    ],
    notes: notesOn(
      run.spec,
      present,
      leftOut.map(({ name }) => name),
    ),
  };
}
