import { transfer } from 'comlink';
import { uniqBy } from 'es-toolkit/array';
import { Scalar } from '../../../solver/frame';
import type { FrameBatch } from '../../../solver/frameBatcher';
import { renderWorker } from '../plots';
import { PLOTTED_SCALARS, scalarCard, traceCards, type Channel } from './catalogue';
import type { Recording } from './recording';

export const TIME: Channel = { key: 'time', name: 't', read: (frame) => frame[Scalar.time] };

let nextId = 0;

/** A run's traces, kept in the render worker. Should that fail, the plots say so, and these calls stay quiet. */
export class TraceColumns {
  private readonly prefix = `run ${nextId++}/`;
  private readonly channels: Channel[];

  constructor(readonly recording: Recording) {
    const cards = [
      ...Object.values(traceCards(recording.request.machine)).flat(),
      ...PLOTTED_SCALARS.map(([slot]) => scalarCard(slot)),
    ];
    this.channels = uniqBy([TIME, ...cards.flatMap(({ channels }) => channels)], ({ key }) => key);
  }

  nameOf({ key }: Channel): string {
    return this.prefix + key;
  }

  append({ count, frames }: FrameBatch): void {
    const { layout } = this.recording.start;
    const rows = new Float64Array(count * this.channels.length);
    for (let step = 0, i = 0; step < count; step++) {
      const frame = frames.subarray(step * layout.size, (step + 1) * layout.size);
      for (const channel of this.channels) rows[i++] = channel.read(frame, layout);
    }
    const names = this.channels.map((channel) => this.nameOf(channel));
    renderWorker()
      .appendRows(names, transfer(rows, [rows.buffer]))
      .catch(ignore);
  }

  drop(): void {
    renderWorker().dropColumns(this.prefix).catch(ignore);
  }
}

function ignore(): void {}
