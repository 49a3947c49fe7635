import { transfer } from 'comlink';
import { Scalar } from '../../../model/simulation/codes';
import type { FrameBatch } from '../../../model/simulation/recording';
import { renderWorker } from '../plots';
import { traceCards, type Channel } from './catalogue';
import type { Recording } from './recording';

export const TIME: Channel = { key: 'time', name: 't', read: (frame) => frame[Scalar.time] };

let nextId = 0;

/** A run's traces, kept in the render worker. Should that fail, the plots say so, and these calls stay quiet. */
export class TraceColumns {
  private readonly prefix = `run ${nextId++}/`;
  private readonly channels: Channel[];

  constructor(readonly recording: Recording) {
    const cards = Object.values(traceCards(recording.request.machine)).flat();
    this.channels = [TIME, ...cards.flatMap(({ channels }) => channels)];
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
