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
/** An array of up to this many bytes, such as a frame of 2049×2049, crosses whole, and a longer one in pieces. */
const WHOLE = 20e6;
const PIECE = 2 ** 19;
/** Filling new memory takes several times as long as filling used, so a few buffers go back and forth. */
const MOST_SPARES = 4;

interface Held {
  name: string;
  users: number;
  arrived: Promise<void>;
}

const held = new Map<ArrayLike<number>, Held>();
let spares: ArrayBuffer[] = [];
let nextId = 0;
/** One piece at a time, however many arrays wait. */
const inTurn = pLimit(1);

const kindOf = (values: ArrayLike<number>): typeof Float32Array | typeof Float64Array =>
  values instanceof Float32Array ? Float32Array : Float64Array;
const bytesOf = (values: ArrayLike<number>): number => values.length * kindOf(values).BYTES_PER_ELEMENT;

function copyOf(values: ArrayLike<number>): Float32Array | Float64Array {
  const bytes = bytesOf(values);
  const spare = spares.findIndex(({ byteLength }) => byteLength === bytes);
  const copy = new (kindOf(values))(spare < 0 ? new ArrayBuffer(bytes) : spares.splice(spare, 1)[0]);
  copy.set(values);
  return copy;
}

function pieceOf(values: ArrayLike<number>, from: number): ArrayLike<number> {
  if (values instanceof Float32Array || values instanceof Float64Array)
    return values.subarray(from, from + PIECE);
  return Array.prototype.slice.call(values, from, from + PIECE);
}

async function upload(name: string, values: ArrayLike<number>): Promise<void> {
  for (let offset = 0; offset < values.length;) {
    const piece = copyOf(bytesOf(values) <= WHOLE ? values : pieceOf(values, offset));
    const { length } = piece;
    await renderWorker().writeColumn(name, values.length, offset, transfer(piece, [piece.buffer]));
    offset += length;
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
  const drop = async (): Promise<void> => {
    const buffer = await renderWorker().returnColumn(entry.name);
    if (held.size === 0) spares = [];
    else if (buffer && buffer.byteLength <= WHOLE) spares = [buffer, ...spares].slice(0, MOST_SPARES);
  };
  // Should the worker have failed, the plots say so.
  entry.arrived.then(drop, drop).catch(() => {});
}

export interface Sending {
  /** Ready once the long arrays have arrived. */
  plot: Promise<SentPlot>;
  /** Call it once, when the worker has done with the plot. Arrays that a later one shares stay. */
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
      if (isPart && !copies.has(values)) copies.set(values, copyOf(values));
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
