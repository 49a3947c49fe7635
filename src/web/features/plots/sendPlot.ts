// Long arrays cross to the render worker once, in pieces that never hold up the page, and stay while in use.
import { transfer } from 'comlink';
import { sumBy } from 'es-toolkit';
import pLimit from 'p-limit';
import type { PlotDescription, SentPlot, Values } from '../../../render/description';
import { renderWorker } from './workers';

/** Shorter arrays are copied with each picture. */
const LONG = 100_000;
/** In a plot of more values than this, such as of hundreds of probes, far shorter arrays count as long. */
const CROWDED = 500_000;
const LONG_IN_A_CROWD = 1000;
const PIECE = 2 ** 19;

interface Held {
  name: string;
  users: number;
  arrived: Promise<void>;
}

const held = new Map<ArrayLike<number>, Held>();
let nextId = 0;
/** One piece at a time, however many arrays wait. */
const inTurn = pLimit(1);

function copyOf(values: ArrayLike<number>, from: number, to: number): Float32Array | Float64Array {
  if (values instanceof Float32Array || values instanceof Float64Array) return values.slice(from, to);
  const copy = new Float64Array(Math.min(to, values.length) - from);
  for (let i = 0; i < copy.length; i++) copy[i] = values[from + i];
  return copy;
}

async function upload(name: string, values: ArrayLike<number>): Promise<void> {
  for (let offset = 0; offset < values.length; offset += PIECE) {
    const piece = copyOf(values, offset, offset + PIECE);
    await renderWorker().writeColumn(name, values.length, offset, transfer(piece, [piece.buffer]));
  }
}

function hold(values: ArrayLike<number>): Held {
  let entry = held.get(values);
  if (!entry) {
    const name = `held ${nextId++}/`;
    const arrived = inTurn(upload, name, values);
    held.set(values, (entry = { name, users: 0, arrived }));
  }
  entry.users++;
  return entry;
}

function letGo(values: ArrayLike<number>): void {
  const entry = held.get(values)!;
  if (--entry.users > 0) return;
  held.delete(values);
  const drop = (): Promise<void> => renderWorker().dropColumns(entry.name);
  // Should the worker have failed, the plots say so.
  entry.arrived.then(drop, drop).catch(() => {});
}

export interface Sending {
  /** Ready once the long arrays have arrived. */
  plot: Promise<SentPlot>;
  /** Call it once, and after sending the next description, so that the arrays they share stay. */
  release(): void;
}

export function sendPlot(plot: PlotDescription): Sending {
  const arrays = new Set(plot.series.flatMap(({ x, y }) => [x, y]));
  const isCrowded = sumBy([...arrays], ({ length }) => length) > CROWDED;
  const long: ArrayLike<number>[] = [];
  const arrivals: Promise<void>[] = [];
  const copies = new Map<Values, Values>();
  const send = (values: Values): Values => {
    if (typeof values === 'string') return values;
    if (values.length < (isCrowded ? LONG_IN_A_CROWD : LONG)) {
      // Posting a view would copy its whole buffer.
      const isPart = ArrayBuffer.isView(values) && values.byteLength < values.buffer.byteLength;
      if (isPart && !copies.has(values)) copies.set(values, copyOf(values, 0, values.length));
      return copies.get(values) ?? values;
    }
    const { name, arrived } = hold(values);
    long.push(values);
    arrivals.push(arrived);
    return name;
  };
  const sent: SentPlot = {
    ...plot,
    series: plot.series.map((series) => ({ ...series, x: send(series.x), y: send(series.y) })),
    fields: plot.fields?.map(({ grid, ...field }) => ({
      ...field,
      grid: { ...grid, values: send(grid.values) },
    })),
  };
  return { plot: Promise.all(arrivals).then(() => sent), release: () => long.forEach(letGo) };
}
