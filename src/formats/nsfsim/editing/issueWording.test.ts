import { expect, test } from 'vitest';
import { loadMachine, loadPreset } from '../../../twins';
import { judgeDraft } from './draft';
import { inFieldWords } from './issueWording';

const machine = await loadMachine('d3d2024');
const { steps, ...parameters }: any = (await loadPreset('d3d2024')).input;
const { signals } = steps[0];
const radii = { external_profile_norm_coords: [0, 1] };

test.each([
  [
    {},
    { ech1: [1, 'x', 0.1, 2] },
    'Peak at of Electrons #1 at step 50 must be a number, not the text "x". Enter a number, such as 1.5 or 2e-3.',
  ],
  [{}, { inj2: [1, 0, 0, 2] }, 'Ions #2 at step 50 must have a half-width above 0, not 0'],
  [{}, { signals: signals.with(1, '') }, 'ecoilB at step 50 is empty. Enter a number.'],
  [{}, { signals: [1] }, expect.stringMatching(/^Signals at step 50: Expected 20 values/)],
  [{}, { ne_avg: -1 }, 'ne_avg at step 50 must be above 0, not -1'],
  [{}, { ...radii, te_profile: [1, 0] }, 'Point 2 of te_profile at step 50 must be above 0, not 0'],
  [{}, { ...radii, te_profile: [1] }, 'te_profile at step 50 must have 2 numbers, as ρ has, not 1'],
  [{}, { step: 0 }, 'Step 0: Step number must be unique'],
  [{}, { step: 'ten' }, 'Row 2: Must be a valid integer number'],
  [
    { b_tor: '1,200' },
    {},
    'b_tor must be a number, not the text "1,200". The comma may mean two things. Write 1200 or 1.2.',
  ],
  [
    { separatrix: { sources: { gas: { kind: 'gasPuff' } } } },
    {},
    expect.stringMatching(/^separatrix.sources.gas.rate must be/),
  ],
  [{ b_tor: '1,9' }, {}, 'b_tor must be a number, not the text "1,9". Write 1.9.'],
  [{ rho_initial: [0, true] }, {}, 'Value 2 of rho_initial must be a number, not true'],
])('%j with the step %j is worded as the tables are', (change, step, message) => {
  const draft = {
    parameters: { ...parameters, ...change },
    steps: [
      { step: 0, signals },
      { step: 50, ...step },
    ],
  };
  expect(judgeDraft(draft, machine).issues.map((issue) => issue.message)).toEqual([message]);
});

test.each([
  ['must be at most 10000000, not 80000000', { unit: 'keV', scale: 1e3 }, 'It must be at most 10000 keV.'],
  [
    'must be at most 1e+25, not 5e+38',
    { unit: '10¹⁹ m⁻³', scale: 1e19 },
    'It must be at most 1000000 × 10¹⁹ m⁻³.',
  ],
  ['must be at least -1, not -6', {}, 'It must be at least -1.'],
  ['needs a density', { scale: 1e3 }, 'It needs a density'],
])('under a field, "%s" is in its unit', (problem, field, words) => {
  expect(inFieldWords({ path: 'separatrix.x', message: `separatrix.x ${problem}` }, field)).toBe(words);
});
