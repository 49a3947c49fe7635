import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_INPUT_BYTES, parseJsonText } from '../../../model/text/jsonText';
import { loadMachine, loadPreset } from '../../../twins';
import { AVERAGE_KEYS, HEATER_KEYS } from '../input';
import { readInput } from '../readInput';
import { differences } from './differences';
import { draftText, judgeDraft, spliceBetween, toDraftParts, type Draft } from './draft';
import { markText } from './textMarks';

const machine = await loadMachine('d3d2024');
const preset: any = (await loadPreset('d3d2024', 'heating-pulse')).input;
const open = (content: string | Uint8Array) => toDraftParts(parseJsonText(content), 'in.json') as Draft;
const base = open(JSON.stringify(preset));

test('a file opens as the same draft however it was saved', () => {
  const habits = fc.subarray(['text', 'grouped', 'apart', 'comments', 'commas', 'crlf', 'nulls'] as const);
  const property = fc.property(habits, fc.constantFrom('utf8', 'utf16le'), (chosen, encoding) => {
    const has = (habit: (typeof chosen)[number]) => chosen.includes(habit);
    const save = (value: unknown) => {
      let text = JSON.stringify(value, (_, v) => (has('text') && typeof v === 'number' ? String(v) : v), 2);
      if (has('commas')) text = text.replace(/\n(?= *[\]}])/g, ',\n');
      if (has('comments')) text = text.replaceAll('\n', ' // as "measured"\n');
      return Buffer.from(`\uFEFF${has('crlf') ? text.replaceAll('\n', '\r\n') : text}`, encoding);
    };
    const steps = preset.steps.map(({ step, signals, ...given }: any) => {
      const heating = has('nulls') ? { ech2: null, inj2: [], ...given } : given;
      return { step, signals, ...(has('grouped') ? { heating, average_parameters: null } : heating) };
    });
    const draft = has('apart')
      ? { ...open(save({ ...preset, steps: undefined })), ...open(save(steps)) }
      : open(save({ ...preset, steps }));
    expect(draft).toEqual(base);
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
});

test("a draft's text reads back as the same draft and the same input, unknown keys and all", () => {
  const draft = open(JSON.stringify({ ...preset, time_stp: 1, ip_comment: '"quoted"\nline' }));
  expect(open(draftText(draft))).toEqual(draft);
  expect(readInput(JSON.parse(draftText(draft)), machine).input).toEqual(readInput(preset, machine).input);
  expect(judgeDraft(draft, machine).warnings).toEqual([expect.stringContaining('Did you mean "time_step"?')]);
});

test.each([
  ['7', 'in.json must hold a JSON object'],
  ['{"ip": 1, "steps": 7}', 'in.json: steps must be a list'],
  ['[{"step": 0}, 7]', 'in.json: steps[1] must be an object'],
])('%s cannot be edited', (text, message) => expect(() => open(text)).toThrow(message));

test('30,000 steps that give every field with all its digits fit the limit and are accepted', () => {
  const long = (value: number) => value * (1 + Math.PI / 1e4);
  const rho = Array.from({ length: 11 }, (_, i) => long(i / 11));
  const full = {
    signals: preset.steps[0].signals.map(long),
    ...Object.fromEntries(HEATER_KEYS.map((key) => [key, [0.1, 0.2, 0.1, 2].map(long)])),
    ...Object.fromEntries(AVERAGE_KEYS.map((key, i) => [key, long([2, 1e6, 0.01, 5, 1.7, 0.01][i])])),
    external_profile_norm_coords: rho,
    ...Object.fromEntries(
      ['ne', 'te', 'ti', 'zeff'].map((name) => [`${name}_profile`, rho.map((x) => 3 - x)]),
    ),
  };
  const steps = Array.from({ length: 30_000 }, (_, step) => ({ step, ...full }));
  const perStep = draftText({ ...base, steps: steps.slice(-100) }).length / 100;
  expect(perStep * steps.length).toBeLessThan(MAX_INPUT_BYTES);
  expect(judgeDraft({ ...base, steps }, machine).issues).toEqual([]);
});

test('a splice turns one list into the other', () => {
  const list = fc.array(fc.nat(2), { maxLength: 6 });
  const property = fc.property(list, list, (before, after) => {
    const { start, removed, added } = spliceBetween(before, after);
    expect(before.toSpliced(start, removed, ...after.slice(start, start + added))).toEqual(after);
  });
  fc.assert(property, { seed: 2, numRuns: 300 });
  expect(spliceBetween([1, 2, 3, 4], [1, 9, 3, 4])).toEqual({ start: 1, removed: 1, added: 1 });
});

test('issues and unknown keys are marked at their keys, in groups too', () => {
  const steps = [preset.steps[0], { step: 5, signals: [1, 'x'], heating: { ech1: [1], INJ1: null } }];
  const text = JSON.stringify({ ...preset, ip: 0, b_tor: undefined, btor: 2, steps }, null, 1);
  const marks = markText(text, judgeDraft(open(text), machine).issues);
  expect(marks.map(({ from, to, severity, meant }) => [text.slice(from, to), severity, meant])).toEqual([
    ['{', 'error', undefined],
    ['"ip"', 'error', undefined],
    ['"signals"', 'error', undefined],
    ['"ech1"', 'error', undefined],
    ['"INJ1"', 'warning', 'inj1'],
    ['"btor"', 'warning', 'b_tor'],
  ]);
  expect(marks[2].from).toBeGreaterThan(text.indexOf('"step": 5'));
});

test('differences name each changed number, by step, and ignore comments and order', () => {
  const steps = [
    ...base.steps.with(2, { step: 101, inj1: [8, 0, 0.5, 2] }),
    { step: 7, ne_avg: 4 },
  ].reverse();
  expect(
    differences([base, { parameters: { ...base.parameters, ip: 9e5, ip_comment: 'less' }, steps }, base]),
  ).toEqual({
    count: 3,
    listed: [
      { key: 'ip', values: [1e6, 9e5, 1e6] },
      { key: 'ne_avg', step: 7, values: [undefined, 4, undefined] },
      { key: 'inj1', step: 101, index: 0, values: [6, 8, 6] },
    ],
  });
});

test('differences reach into the settings under separatrix', () => {
  const inputs = [undefined, { model: { name: 'a', gain: 2 } }].map((separatrix) => ({
    parameters: { separatrix },
    steps: [],
  }));
  expect(differences(inputs).listed).toEqual([
    { key: 'separatrix.model.name', values: [undefined, 'a'] },
    { key: 'separatrix.model.gain', values: [undefined, 2] },
  ]);
});
