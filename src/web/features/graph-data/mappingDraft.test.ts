import { expect, test } from 'vitest';
import { findTemplate } from '../../../graphs/catalogue';
import type { VariableName } from '../../../graphs/template';
import { withCoordinates, withoutBelongings, type Draft } from './mappingDraft';

const MAP = findTemplate('MEP')!;
const draftOf = (sources: Partial<Record<VariableName, string>>): Draft =>
  Object.entries(sources).map(([variable, text]) => {
    const [source, source_unit = null] = text.split(' ');
    return { variable: variable as VariableName, source, source_unit };
  });
const before = draftOf({
  y: '/a/psi Wb',
  x: '/a/time ms',
  extra_dimension1: '/r cm',
  extra_dimension2: '/a/z m',
  y1: '/a/psi_axis Wb',
  y2: '/a/psi_edge Wb',
});

test('a map’s coordinates and fluxes go with its dataset, unless they were just chosen', () => {
  expect(withoutBelongings(before, MAP, ['y2'])).toEqual(draftOf({ y: '/a/psi Wb', y2: '/a/psi_edge Wb' }));
  const single = draftOf({ y: '/psi Wb', x: '@single' });
  expect(withoutBelongings(single, MAP, [])).toEqual(single);
});

test('the next dataset brings its own coordinates and units, and one that both share keeps the unit it was given', () => {
  const axes = [{ source: '/b/time', unit: 's' }, null, { source: '/r', unit: null }];
  const filled = withCoordinates(
    draftOf({ y: '/b/psi Wb' }),
    MAP,
    { shape: [2, 3, 4], unit: 'Wb', axes },
    before,
  );
  expect(filled).toEqual(draftOf({ y: '/b/psi Wb', x: '/b/time s', extra_dimension1: '/r cm' }));
});

test('neither a flux nor a length is filled in as ρ', () => {
  const profile = draftOf({ y: '/q 1' });
  const filledFrom = (source: string, unit: string | null) =>
    withCoordinates(profile, findTemplate('Q')!, { shape: [9], unit: '1', axes: [{ source, unit }] }, []);
  expect([filledFrom('/psi_norm', null), filledFrom('/radius', 'm')]).toEqual([profile, profile]);
  expect(filledFrom('/rho', null)).toEqual(draftOf({ y: '/q 1', x: '/rho 1' }));
});
