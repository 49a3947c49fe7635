// The designed input: the programme's waveforms, with loops that hold what the guided run reached.
import { groupBy, sortBy } from 'es-toolkit';
import { EXTENSION_KEY } from '../../formats/nsfsim/input';
import type { JsonObject } from '../../formats/nsfsim/normalise';
import { signalPerAmpere } from '../../model/machine';
import { rounded } from '../../model/text/digits';
import type { Controllers } from '../../solver/control';
import { place, type ProfileTables, type Steering } from '../presetSpec';
import { tablesOf } from './baseInput';
import type { Brief } from './brief';
import type { Reached } from './guidedPass';
import type { Waveforms } from './planning';

function controllers(
  knots: readonly Reached[],
  steering: Steering,
  coils: string[] | undefined,
): Controllers {
  const waveform = <Value>(read: (knot: Reached) => Value): { times: number[]; values: Value[] } => ({
    times: knots.map(({ time }) => rounded(time, 12)),
    values: knots.map(read),
  });
  const position = (direction: keyof Steering, axis: 0 | 1): Controllers =>
    steering[direction].length > 0
      ? {
          [direction]: {
            kind: 'feedback',
            coils: steering[direction],
            target: waveform((knot) => place(knot.axis[axis])),
          },
        }
      : {};
  const [r, z] = [0, 1].map((axis) => waveform(({ outline }) => outline.map((point) => place(point[axis]))));
  return {
    ...position('radial', 0),
    ...position('vertical', 1),
    current: { target: waveform(({ sample }) => rounded(sample.ip, 6)), ...(coils && { coils }) },
    shape: { outline: { r, z }, gaps: {}, ...(coils && { coils }) },
  };
}

export function designedInput(
  { solver, scenario, base, steering }: Brief,
  { knots, wallCurrents }: Waveforms,
  first: ProfileTables,
): JsonObject {
  const { coils } = solver.machine;
  const locked = Object.keys(scenario.locked ?? {});
  const own = base[EXTENSION_KEY] as JsonObject;
  const free =
    locked.length > 0 ? coils.flatMap(({ name }) => (locked.includes(name) ? [] : name)) : undefined;
  const signals = knots.map(({ step, sample }) => ({
    step,
    signals: coils.map((coil, i) => rounded(sample.currents[i] * signalPerAmpere(coil), 7) + 0),
  }));
  const entries = Object.values(
    groupBy([...(base.steps as { step: number }[]), ...signals], ({ step }) => step),
  );
  return {
    ...base,
    ...tablesOf(first),
    steps_num: knots.at(-1)!.step + 1,
    r_mag: place(knots[0].axis[0]),
    z_mag: place(knots[0].axis[1]),
    [EXTENSION_KEY]: {
      ...own,
      start: { ...(own.start as object), ...(wallCurrents && { wallCurrents }) },
      controllers: { ...controllers(knots, steering, free), ...(own.controllers as object) },
    },
    steps: sortBy(
      entries.map((same) => Object.assign({}, ...same)),
      ['step'],
    ),
  };
}
