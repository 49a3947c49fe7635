import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valuesAt } from '../../../../tests/support/specs';
import { addStep, inForce, rowOf, shiftSignals } from '../../../formats/nsfsim/editing/steps';
import { readInput } from '../../../formats/nsfsim/readInput';
import { toRunSpec } from '../../../formats/nsfsim/toSpec';
import { loadMachine, loadPreset } from '../../../twins';
import { addPoint, removePoint, setPoint, startProfiles } from './profileEdits';
import { heaterColumns, signalColumns, STEP_PARTS } from './stepColumns';
import {
  addHeater,
  addSteps,
  freeHeater,
  newStepProblem,
  removeEverywhere,
  setBlock,
  setCell,
  setPart,
  sortSteps,
} from './stepEdits';
import { cellValue, givesPart } from './stepValues';

const machine = await loadMachine('d3d2024');
const preset: any = (await loadPreset('d3d2024', 'heating-pulse')).input;
function scheduleOf(steps: unknown) {
  const spec = toRunSpec(readInput({ ...preset, steps }, machine).input, machine);
  const heatersAt = (step: number): any =>
    Object.fromEntries(Object.entries(valuesAt(spec, step).sources).filter(([, heater]) => heater?.power));
  return { signalsAt: (step: number): number[] => valuesAt(spec, step).signals, heatersAt };
}
const original = scheduleOf(preset.steps);
const columns = signalColumns(machine, 0);
const stepNumber = fc.nat(1200);
const expectClose = (values: readonly number[], expected: readonly number[]) => {
  expect(values).toHaveLength(expected.length);
  values.forEach((value, i) => expect(value).toBeCloseTo(expected[i], 5));
};

const few = Object.freeze([
  { step: 9, signals: [15, 2] },
  { step: 0, signals: [10, 1] },
  { step: 4, ech1: [1, 0.2, 0.1, 2] },
]);

test('an empty cell shows what the solver will use', () => {
  const steps = preset.steps
    .with(1, { ...preset.steps[1], inj1: [0, 0, 0, 0] })
    .with(2, { step: 200, inj1: [6, 0.3, 0.2, 1] });
  const schedule = scheduleOf(steps);
  const property = fc.property(stepNumber, (step) => {
    expect(inForce(steps, 'signals', step)).toEqual(schedule.signalsAt(step));
    const heater = schedule.heatersAt(step).inj1;
    const shown = inForce(steps, 'inj1', step)!;
    if (heater) expectClose(shown, [heater.power / 1e6, heater.position, heater.halfWidth, heater.degree]);
    else expect(shown[0]).toBe(0);
  });
  fc.assert(property, { seed: 1 });
});

test('a new step with any part switched on changes nothing, and a value typed into it changes one coil', () => {
  const parts = [STEP_PARTS.signals, STEP_PARTS.heating, STEP_PARTS.averages];
  const property = fc.property(
    stepNumber,
    stepNumber,
    fc.constantFrom(...parts),
    fc.nat(19),
    (added, probe, part, coil) => {
      const listed = addStep(preset.steps, added);
      const row = rowOf(listed, added);
      expect(sortSteps(listed)).toBe(listed);
      const on = setPart(listed, row, part, true, 20);
      expect(givesPart(on[row], part)).toBe(true);
      expect(givesPart(setPart(on, row, part, false, 20)[row], part)).toBe(false);
      expectClose(scheduleOf(on).signalsAt(probe), original.signalsAt(probe));
      expect(scheduleOf(on).heatersAt(probe)).toEqual(original.heatersAt(probe));

      const typed = scheduleOf(setCell(listed, row, columns[coil], 7));
      expect(typed.signalsAt(added)[coil]).toBe(7);
      expectClose(typed.signalsAt(probe).with(coil, 0), original.signalsAt(probe).with(coil, 0));
    },
  );
  fc.assert(property, { seed: 2 });
});

test('a pasted column fills null rows too, and the other coils keep their course', () => {
  const values = preset.steps.map((_: unknown, row: number) => row);
  const pasted = scheduleOf(
    setBlock(preset.steps, { columns: [columns[3]], values: values.map((value: number) => [value]) }),
  );
  for (const [row, { step }] of preset.steps.entries())
    expectClose(pasted.signalsAt(step), original.signalsAt(step).with(3, row));
});

test('a heater is given whole, and goes only with its last number', () => {
  const parts = heaterColumns(['inj2']);
  const steps = setCell(few, 0, parts[0], 3);
  expect(steps[0].inj2).toEqual([3, 0, 0.3, 2]);
  expect(setCell(steps, 0, parts[2], undefined)[0].inj2).toEqual([3, 0, '', 2]);
  expect(parts.reduce((all, part) => setCell(all, 0, part, undefined), steps)).toEqual(few);
});

test('an emptied cell cannot run, and retyping it changes nothing else', () => {
  const cells = [...columns, ...heaterColumns(['ech1'])].flatMap((column) =>
    preset.steps.flatMap((step: any, row: number) => (step[column.key] ? [{ column, row }] : [])),
  );
  expect(cells.length).toBeGreaterThan(24);
  for (const { column, row } of cells) {
    const emptied = setCell(preset.steps, row, column, undefined);
    expect(() => scheduleOf(emptied)).toThrow(`steps[${row}].${column.key}[${column.item.index}]`);
    expect(setCell(emptied, row, column, cellValue(preset.steps[row], column))).toEqual(preset.steps);
  }
});

test('beside an empty cell, the other columns are still interpolated, and its own stays empty', () => {
  const steps = [{ step: 0, signals: ['', 10] }, { step: 5 }, { step: 10, signals: [4, 20] }];
  expect(setPart(steps, 1, STEP_PARTS.signals, true, 2)[1].signals).toEqual(['', 15]);
});

test("shifting signals keeps their waveforms' shapes, whatever the order of the steps", () => {
  expect(shiftSignals(few, 0, [100, 1]).map(({ signals }) => signals)).toEqual([
    [105, 2],
    [100, 1],
    undefined,
  ]);
  expect(few[1].signals).toEqual([10, 1]);
});

test('a new heater takes a key that no step uses, and starts at step 0', () => {
  expect([freeHeater(few, 'ech'), freeHeater(few, 'inj')]).toEqual(['ech2', 'inj1']);
  expect(addHeater(few, 'ech2', machine)[1].ech2).toEqual([
    expect.toSatisfy((power) => power > 0),
    0,
    0.3,
    2,
  ]);
  expect(freeHeater(removeEverywhere(few, 'ech1'), 'ech')).toBe('ech1');
});

test('steps are sorted only while every number is valid and unique', () => {
  expect(sortSteps(few).map(({ step }) => step)).toEqual([0, 4, 9]);
  expect(addSteps(few, [7, 4, 7, 2]).map(({ step }) => step)).toEqual([0, 2, 4, 7, 9]);
  for (const step of [4, 1.5, 'x', -1]) {
    const steps = [...few, { step }];
    expect(sortSteps(steps)).toBe(steps);
  }
});

test.each([
  [' ', 'Step number is required'],
  ['ten', 'Step number must be a number'],
  ['-1', 'Step number must be positive'],
  ['30000', 'Step number must be less than 30000'],
  ['1.5', 'Step number must be an integer'],
  ['4', 'Step with this number already exists'],
  ['29999', undefined],
])('a new step %j: %s', (text, problem) => expect(newStepProblem(text, few)).toBe(problem));

test("a step's profiles grow and shrink together, and go with their last point", () => {
  const started = startProfiles([{ step: 0 }], 0, 3);
  const filled = setPoint(setPoint(started, 'te_profile', 0, 900), 'te_profile', 2, 100);
  expect(addPoint(filled, 2)).toEqual({
    step: 0,
    external_profile_norm_coords: [0, 0.5, 0.75, 1],
    te_profile: [900, 900, 500, 100],
  });
  expect(startProfiles([filled, { step: 5 }], 1, 11)).toEqual({ ...started, step: 5 });
  expect([0, 0, 0].reduce(removePoint, filled)).toEqual({ step: 0 });
});

test("a profile's emptied point leaves the others, and only a number fills a new profile", () => {
  const started = startProfiles([{ step: 0 }], 0, 3);
  const mistyped = setPoint(started, 'te_profile', 1, '1,200');
  expect(mistyped.te_profile).toEqual(['', '1,200', '']);
  const filled = setPoint(mistyped, 'te_profile', 1, 1200);
  expect(setPoint(filled, 'te_profile', 0, undefined).te_profile).toEqual(['', 1200, 1200]);
});
