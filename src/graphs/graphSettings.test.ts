import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPreference } from '../model/platform/preferences';
import { graphLayoutSettings, graphSettings } from './graphSettings';

const stored = (name: string, value: unknown) => JSON.stringify({ [name]: JSON.stringify(value) });

test('each invalid value falls back alone, and unknown ones are kept', () => {
  const layout = { columns: 5, cellAspectRatio: 6, hiddenGraphs: 'IP', graphOrder: { IP: 7 }, later: 1 };
  expect(readPreference(stored('graphLayoutSettings', layout), graphLayoutSettings)).toMatchObject({
    version: 1,
    columns: 2,
    cellAspectRatio: 6,
    hiddenGraphs: [],
    graphOrder: { IP: 7 },
    alwaysHideUnmapped: false,
    showFloatingSettingsButton: true,
    later: 1,
  });
  const style = { lineWidth: 11, lineMarkersSize: 50, contourStyle: 'plaid', legend: false };
  expect(readPreference(stored('graphSettings', style), graphSettings)).toMatchObject({
    lineWidth: 2,
    lineMarkersSize: 50,
    contourStyle: 'filled',
    legend: false,
  });
});

test('anything at all that was stored gives usable settings', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(readPreference(stored('graphLayoutSettings', value), graphLayoutSettings).columns).toBe(2);
      expect(readPreference(stored('graphSettings', value), graphSettings).lineMarkersSize).toBe(5);
    }),
    { seed: 5, numRuns: 200 },
  );
});
