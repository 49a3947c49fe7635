import { expect, test } from 'vitest';
import { choose, optionsFor, presetSuites } from './selection';

const part = (id: string) => ({ id, key: id, name: id, description: '' });
const suites = [
  ['Zeta', 'forward', 'ours', 'hot', true],
  ['Zeta', 'forward', 'ours', 'cold', true],
  ['Zeta', 'forward', '[Coming Soon] another', 'hot', false],
  ['Alpha', 'forward', 'ours', 'ohmic', true],
  ['Alpha', 'forward', 'ours', 'cold', true],
  ['Alpha', 'inverse', 'ours', 'shape', true],
  ['[Coming Soon] Beta', 'forward', 'ours', 'none', false],
].map(([twin, type, simulator, preset, available]: any) => ({
  available,
  digital_twin: part(twin),
  simulation_type: part(type),
  simulator: part(simulator),
  preset: part(preset),
})) as any;
const names = (parts: { name: string }[]) => parts.map(({ name }) => name);

test('options are sorted, with what is to come last, and filtered by the other choices', () => {
  expect(names(optionsFor(suites, {}, 'digital_twin'))).toEqual(['Alpha', 'Zeta', '[Coming Soon] Beta']);
  expect(names(optionsFor(suites, { simulation_type: 'inverse' }, 'digital_twin'))).toEqual(['Alpha']);
});

test('the first simulator and any only option are chosen, and then the default preset', () => {
  expect(choose(suites, {}, {})).toEqual({ simulator: 'ours' });
  expect(choose(suites, {}, { digital_twin: 'Zeta' })).toEqual({
    digital_twin: 'Zeta',
    simulation_type: 'forward',
    simulator: 'ours',
    preset: 'hot',
  });
  expect(choose(suites, {}, { digital_twin: 'Alpha' }).simulation_type).toBeUndefined();
  expect(choose(suites, {}, { digital_twin: 'unknown' })).toEqual({ simulator: 'ours' });
});

test('a change drops what does not go with it', () => {
  const inverse = choose(suites, {}, { simulation_type: 'inverse' });
  expect(inverse).toMatchObject({ digital_twin: 'Alpha', preset: 'shape' });
  const cold = choose(suites, inverse, { digital_twin: 'Zeta', preset: 'cold' });
  expect(cold).toMatchObject({ simulation_type: 'forward', preset: 'cold' });
  expect(choose(suites, cold, { digital_twin: 'Alpha' }).preset).toBe('ohmic');
  expect(presetSuites(suites, choose(suites, cold, { simulator: '[Coming Soon] another' }))).toEqual([]);
});
