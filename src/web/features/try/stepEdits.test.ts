import { expect, test } from 'vitest';
import { addHeater, freeHeater, removeField, shiftSignal } from './stepEdits';

const steps = Object.freeze([
  { step: 9, signals: [15, 2] },
  { step: 0, signals: [10, 1] },
  { step: 4, ech1: [1, 0.2, 0.1, 2] },
]);

test("shifting a signal keeps its waveform's shape, whatever the order of the steps", () => {
  expect(shiftSignal(steps, 0, 100).map(({ signals }) => signals)).toEqual([[105, 2], [100, 1], undefined]);
  expect(steps[1].signals).toEqual([10, 1]);
});

test('a new heater takes a key that no step uses, and starts at step 0', () => {
  expect([freeHeater(steps, 'ech'), freeHeater(steps, 'inj')]).toEqual(['ech2', 'inj1']);
  expect(addHeater(steps, 'ech2', 5)[1].ech2?.[0]).toBe(5);
  expect(freeHeater(removeField(steps, 2, 'ech1'), 'ech')).toBe('ech1');
});
