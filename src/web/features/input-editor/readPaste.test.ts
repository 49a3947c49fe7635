import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PasteError } from '../../../formats/nsfsim/editing/pastedTable';
import { HEATER_KEYS } from '../../../formats/nsfsim/input';
import { readPaste } from './readPaste';
import { heaterColumns, signalColumns } from './stepColumns';
import { setBlock } from './stepEdits';

const coils = ['CS', 'PF1', 'PF2'].map((name) => ({ name, signal_turns: 1 }));
const signals = { columns: signalColumns({ coils } as any, 0), hasSteps: true, rows: 2, section: 'Signals' };
const listed = [
  { step: 0, signals: [1, 2, 3] },
  { step: 100, signals: [11, 12, 13] },
];
const pasted = (text: string, at = -1) => setBlock(listed, readPaste(text, { ...signals, at }));

test.each([
  '0\t1.5\t-2\n50\t2500\t4\n',
  '0\t1,5\t-2\t\t\r\n50\t2.500,0\t4\t\t\r\n',
  '\uFEFFstep,CS,PF1\n0,1.5,-2\n50,2500,4',
  'Shot 12\n\n"Step";"CS (A)";"PF1 (A)"\n;A;A\n0;1,5;(2)\n;;\n50;2 500;4',
  'PF1\tStep\tcs\n−2\t0\t1.5\n4\t50\t2,500.0',
  'Step,CS,PF1\n0,"1,5",-2\n50,2500,4',
  '# step CS [A] PF1 [A]\n0.0e+00   1.5e+00  -2.0e+00\n5.0e+01   2.5e+03   4.0e+00',
  'Step,Remarks,CS,PF1\n-,,A,A\n0,start,1.5,-2\n50,,2500,4',
  '0 1,5 -2\n50 2500 4',
  '0, 1.5, -2\n50, 2500, 4',
])('the block %j adds its steps, and the other coil keeps its course', (text) => {
  expect(pasted(text)).toEqual([
    { step: 0, signals: [1.5, -2, 3] },
    { step: 50, signals: [2500, 4, 8] },
    listed[1],
  ]);
});

test('headings place values wherever they are pasted, and an empty cell changes nothing', () => {
  expect(pasted('Step\tPF2\tCS\n0\t\t7\n100\t9\t', 1).map((step) => step.signals)).toEqual([
    [7, 2, 3],
    [11, 12, 9],
  ]);
});

test('without steps, a block fills the rows from the column pasted into', () => {
  for (const text of ['5\t6\n7\t8', 'a\tb\n5\t6\n7\t8', '5;6\n7;8', 'PF2,PF1\n6,5\n8,7'])
    expect(pasted(text, 1).map((step) => step.signals)).toEqual([
      [1, 5, 6],
      [11, 7, 8],
    ]);
  expect(pasted('1,5\n2,5', 0).map((step: any) => step.signals[0])).toEqual([1.5, 2.5]);
});

test('one list in the Step column is of steps, and one row of cells is a step with its values', () => {
  for (const text of ['10\n20', 'Step\n10\n20', '10\t20', '20, 10', '[10 20]'])
    expect(pasted(text).map(({ step }) => step)).toEqual([0, 10, 20, 100]);
  expect(pasted('50\t1.5\t-2\n')[1]).toEqual({ step: 50, signals: [1.5, -2, 8] });
  expect(pasted('10,5\n20,7')[2].signals).toEqual([7, 4, 5]);
});

test('a heading may add a heater', () => {
  const target = {
    ...signals,
    columns: heaterColumns(['ech1']),
    others: heaterColumns(HEATER_KEYS.slice(1)),
    at: -1,
  };
  const text = 'Step\tPower (MW)\tinj1\tHalf-width of Ions #1\n0\t2\t3\t0.2';
  expect(setBlock([{ step: 0, ech1: [1, 0.2, 0.1, 2] }], readPaste(text, target))).toEqual([
    { step: 0, ech1: [2, 0.2, 0.1, 2], inj1: [3, 0, 0.2, 2] },
  ]);
});

test.each([
  ['0\t1,200\n50\t3', 'Row 1, column 2 holds "1,200". The comma may mean two things. Write 1200 or 1.2.'],
  ['0\t1,5\n50\t2.5', 'Some cells have decimal commas and others decimal points'],
  ['0\t1\n50\t#N/A', 'Row 2, column 2 holds "#N/A"'],
  ['Step\tPF3\n0\t1', 'The heading "PF3" names no column'],
  ['Step\tCS\tcs\n0\t1\t2', 'Two headings name CS'],
  ['Step\tCS [kA]\n0\t1', 'is in kA, but CS takes A'],
  ['Step\tCS\n\tkA\n0\t1', 'is in kA, but CS takes A'],
  ['Time (ms)\tCS\n0\t1\n50\t2', 'is of times, not steps'],
  ['0\t1\n0.5\t2', 'Row 2 has 0.5'],
  ['O\t1\t2\n5\t2\t3', 'The first row holds "O" beside numbers'],
  ['5\t1\n5\t2', 'Step 5 is in two'],
  ['0\t1\t2\t3\t4\n1\t1\t2\t3\t4', '5 columns were pasted, and there is room for 4'],
  ['step,CS,PF1\n0,1,5,2\n50,3,4', 'Row 2 has 3 values, where others have 4'],
  ['step,CS\n0,1,5\n50,3,5', 'Column 3 has no heading'],
  ['0,9,2\n50,3', 'rows differ in length'],
])('%j is refused: %s', (text, message) => expect(() => pasted(text)).toThrow(message));

test('any block is read back exactly, and any text is read or refused', () => {
  const row = fc.tuple(
    fc.nat(29_999),
    ...coils.map(() => fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0)),
  );
  const rows = fc.uniqueArray(row, { minLength: 2, selector: ([step]) => step });
  const exact = fc.property(
    rows,
    fc.constantFrom('\t', ';', ',', ', ', '  '),
    fc.boolean(),
    (cells, gap, isHeaded) => {
      const lines = [
        ...(isHeaded ? [['Step', 'CS', 'PF1', 'PF2']] : []),
        ...cells.map((each) => each.map((x) => x.toExponential())),
      ];
      const { steps, values } = readPaste(lines.map((line) => line.join(gap)).join('\n'), {
        ...signals,
        at: -1,
      });
      expect(values.map((each, i) => [steps![i], ...each])).toEqual(cells);
    },
  );
  fc.assert(exact, { seed: 1 });

  const noise = fc.string({ unit: fc.constantFrom(...'01,.;\t\n "#(', 'Step', 'CS') });
  const safe = fc.property(noise, fc.integer({ min: -1, max: 2 }), (text, at) => {
    try {
      expect(readPaste(text, { ...signals, at }).values.flat()).not.toContainEqual(NaN);
    } catch (error) {
      expect(error).toBeInstanceOf(PasteError);
    }
  });
  fc.assert(safe, { seed: 2, numRuns: 3000 });
});
