// A scan as it is typed. Its texts are kept as they are, so that nothing half typed is lost.
import { z } from 'zod';
import { DEFAULT_SAMPLES, DEFAULT_TRACES, kindOf, SAMPLING_METHODS, type Scan } from '../../../formats/scan';
import { numberAdvice, parseTypedNumber } from '../../../model/text/decimal';
import { parseJson } from '../../../model/text/json';
import { recall, remember } from '../../ui/browserStorage';
import { short } from './numbers';

/** Each way to give a key its values, with the name and label of each of its fields. */
export const WAYS = {
  even: { title: 'Even steps', fields: { from: 'From', to: 'To', count: 'Count' } },
  list: { title: 'A list', fields: { values: 'Values' } },
  uniform: { title: 'Sampled between', fields: { from: 'From', to: 'To' } },
  normal: { title: 'Normal errors', fields: { mean: 'Mean', sigma: 'σ' } },
  fixed: { title: 'One value', fields: { value: 'Value' } },
} as const;
export type Way = keyof typeof WAYS;

const Row = z.object({
  key: z.string(),
  way: z.enum(Object.keys(WAYS) as Way[]),
  texts: z.record(z.string(), z.string()),
});
export type Row = z.infer<typeof Row>;

const ScanForm = z.object({
  version: z.literal(1),
  name: z.string(),
  /** See `sourceQuery`. */
  source: z.string(),
  rows: z.array(Row),
  samples: z.string(),
  method: z.enum(SAMPLING_METHODS),
  seed: z.string(),
  traces: z.string(),
  grid: z.literal([65, 129]),
});
export type ScanForm = z.infer<typeof ScanForm>;

export const NEW_ROW: Row = { key: '', way: 'even', texts: { count: '7' } };

export const NEW_FORM: ScanForm = {
  version: 1,
  name: '',
  source: 'preset:d3d2024.heating-pulse',
  rows: [
    { key: 'ech1', way: 'even', texts: { from: '0', to: '3', count: '7' } },
    { key: 'separatrix.start.density', way: 'even', texts: { from: '2.5e19', to: '4.5e19', count: '5' } },
  ],
  samples: String(DEFAULT_SAMPLES),
  method: 'sobol',
  seed: '0',
  traces: DEFAULT_TRACES.join(', '),
  grid: 65,
};

const storageKey = (owner: string): string => `scanForm/${owner}`;

/** Each tab has its own. */
export const recallForm = (owner: string): ScanForm =>
  ScanForm.safeParse(parseJson(recall(storageKey(owner), 'sessionStorage'))).data ?? NEW_FORM;
export const keepForm = (owner: string, form: ScanForm): void =>
  remember(storageKey(owner), JSON.stringify(form), 'sessionStorage');

export const isSampledRow = ({ way }: Row): boolean => way === 'uniform' || way === 'normal';

export function formOf(scan: Scan, source: string): ScanForm {
  const text = (value: unknown): string =>
    Array.isArray(value)
      ? value.map(text).join(', ')
      : typeof value === 'number'
        ? short(value, 17)
        : String(value);
  const fixed = Object.entries(scan.set).map(([key, value]): Row => ({
    key,
    way: 'fixed',
    texts: { value: JSON.stringify(value) },
  }));
  const varied = scan.vary.map(({ key, ...numbers }): Row => ({
    key,
    way: kindOf(numbers),
    texts: Object.fromEntries(Object.entries(numbers).map(([name, value]) => [name, text(value)])),
  }));
  const { name, samples = DEFAULT_SAMPLES, method = 'sobol', seed = 0, traces, grid } = scan;
  return {
    version: 1,
    name,
    source,
    rows: [...varied, ...fixed],
    samples: text(samples),
    method,
    seed: text(seed),
    traces: text(traces),
    grid,
  };
}

/** What is wrong with each text, by `ROW.FIELD` or by the name of the form's own field. */
export type Complaints = Record<string, string>;

/** The part of a scan's file that the form gives. It counts only if there are no complaints. */
export function readForm(form: ScanForm): { file: Record<string, unknown>; complaints: Complaints } {
  const complaints: Complaints = {};
  function number(place: string, text: string, least?: number): number {
    const value = parseTypedNumber(text);
    if (Number.isNaN(value)) complaints[place] ??= numberAdvice(text);
    else if (least !== undefined && !(Number.isInteger(value) && value >= least))
      complaints[place] = `Enter a whole number, ${least} or more.`;
    return value;
  }
  function field(place: string, name: string, text = ''): unknown {
    if (name === 'count') return number(place, text, 2);
    if (name === 'value' && /^\s*[["{a-z]/i.test(text))
      return parseJson(text) === undefined ? text.trim() : parseJson(text);
    if (name !== 'values') return number(place, text);
    // With spaces or semicolons between the values, a comma inside one is a decimal comma.
    const items = text.trim().split(/[\s;]/.test(text.trim()) ? /\s*[,;]\s+|\s*;|\s+/ : ',');
    if (items.length > 1 && items.some((item) => item.includes(',')))
      complaints[place] = 'A comma may mean two things here. Write decimals with a point, as in 1.5, 2, 2.5.';
    return items.filter((item, i) => item !== '' || i === 0).map((item) => number(place, item));
  }
  const rows = form.rows.map(({ key, way, texts }, i) => {
    if (key.trim() === '') complaints[`${i}.key`] = 'Choose or type a key.';
    else if (form.rows.findIndex((row) => row.key.trim() === key.trim()) < i)
      complaints[`${i}.key`] = 'This key is above already.';
    const names = Object.keys(WAYS[way].fields);
    return {
      key: key.trim(),
      ...Object.fromEntries(names.map((name) => [name, field(`${i}.${name}`, name, texts[name])])),
    };
  });
  const file = {
    vary: rows.filter((row) => !('value' in row)),
    set: Object.fromEntries(rows.flatMap((row) => ('value' in row ? [[row.key, row.value]] : []))),
    ...(form.rows.some(isSampledRow) && {
      samples: number('samples', form.samples, 1),
      method: form.method,
      seed: number('seed', form.seed, 0),
    }),
    traces: form.traces.split(',').flatMap((name) => name.trim() || []),
    grid: form.grid,
  };
  return { file, complaints };
}
