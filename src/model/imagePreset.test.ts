import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { graphSaverPresets, ImageSettings, withNewPreset, withoutSelected } from './imagePreset';

const read = (stored: unknown) => graphSaverPresets.schema.parse(stored);

test('an invalid value falls back to its default, and spoils no other', () => {
  const state = {
    width: 99,
    height: 640,
    scale: 5,
    font: { size: 1.5, color: '#123' },
    grid: 7,
    format: 'bmp',
  };
  const [preset] = read([{ id: 'x', title: 'a'.repeat(101), state }]).presets;
  expect(z.uuid().safeParse(preset.id).success).toBe(true);
  expect(preset.title).toBe('preset');
  expect(preset.state).toEqual({
    format: 'png',
    width: 1000,
    height: 640,
    scale: 1,
    lockAspectRatio: false,
    background: { color: '#ffffffff' },
    font: { color: '#123', size: 12 },
    title: { show: true, fontSize: 15 },
    grid: { color: '#eeeeeeaa', vertical: true, horizontal: true, dashType: 'solid' },
    legend: { show: true },
    margin: { bottom: 20, left: 20, right: 20, top: 20, titleTopBuffer: 70 },
    series: { lineDrawMode: 'lines', markerSize: 4, overrides: [] },
  });
});

test('anything stored gives a selected preset that survives saving', () => {
  const presets = fc.array(fc.oneof(fc.jsonValue(), fc.record({ state: fc.jsonValue() })));
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue(), fc.record({ presets, selected: fc.integer() })), (stored) => {
      const all = read(stored);
      expect(all.presets[all.selected].state).toEqual(ImageSettings.parse({}));
      expect(read(JSON.parse(JSON.stringify(all)))).toEqual(all);
    }),
    { seed: 8 },
  );
});

test('a new preset is selected, and a deletion keeps the selection in range', () => {
  const three = withNewPreset(withNewPreset(read(undefined), 'b'), 'c');
  expect(three.selected).toBe(2);
  expect(withoutSelected(three).selected).toBe(1);
  expect(withoutSelected({ ...three, selected: 0 }).presets.map(({ title }) => title)).toEqual(['b', 'c']);
});
