import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { graphSaverPresets, ImageSettings, newPresetId, withoutPreset, withPreset } from './imagePreset';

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

const titles = ({ presets }: ReturnType<typeof read>) => presets.map(({ title }) => title);

test('presets are changed and deleted by id, wherever another tab has moved them or the selection', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((title) => ({
    id: newPresetId(),
    title,
    state: ImageSettings.parse({}),
  }));
  const three = withPreset(read([a, b]), c);
  expect(three.selected).toBe(2);
  expect(withoutPreset(three, c.id).selected).toBe(1);
  const two = withoutPreset(three, a.id);
  expect([titles(two), two.selected]).toEqual([['b', 'c'], 1]);
  expect(withoutPreset(two, a.id)).toEqual(two);
  const renamed = (preset: typeof a) => ({ ...preset, title: `${preset.title}!` });
  expect(titles(withPreset(two, { ...b, title: 'as a tab last saw it' }, renamed))).toEqual(['b!', 'c']);
  expect(titles(withPreset(two, a, renamed))).toEqual(['b', 'c', 'a!']);
  expect(titles(withoutPreset(withoutPreset(two, b.id), c.id))).toEqual(['c']);
});

test('presets that were stored without an id, or with the same one, keep apart at every reading', () => {
  const id = read(undefined).presets[0].id;
  const stored = {
    version: 1,
    selected: 2,
    presets: [{ title: 'a' }, { id, title: 'b' }, { id, title: 'c' }],
  };
  const all = read(stored);
  expect([titles(all), all.selected, all.presets[1].id]).toEqual([['a', 'b', 'c'], 2, id]);
  expect(titles(withoutPreset(read(stored), all.presets[2].id))).toEqual(['a', 'b']);
  expect(titles(withoutPreset(read(stored), all.presets[0].id))).toEqual(['b', 'c']);
});
