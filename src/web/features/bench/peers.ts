// Our time runs from the change until its picture is in the page. A peer's ends with its script, before the
// browser has painted what that drew, which favours the peer.
import { range, sort } from 'd3-array';
import type { Grid } from '../../../model/geometry/polylines';
import { BENCH_LEVELS, type Comparison } from '../../../model/platform/benchmark';
import { emptyElement, timeRedraws, type Bench } from './bench';
import { contourPlot, drawCards, longTrace, rippleFrames, traceView } from './scenes';

/** A shared machine changes speed within seconds, so the two take turns, and the round of the middle ratio counts. */
const ROUNDS = 3;
const CONTOUR_CARD = { width: 600, height: 600 };
const TRACE_CARD = { width: 1000, height: 400 };

async function timePlotly(bench: Bench, frames: Grid[]): Promise<number> {
  const { default: Plotly } = await import('plotly.js-dist-min');
  const axis = Array.from(frames[0].x);
  const size = axis.length;
  const element = await emptyElement(bench, `plotly ${size}`);
  const rows = frames.map(({ values }) =>
    range(size).map((row) => Array.from(values.subarray(row * size, (row + 1) * size))),
  );
  const contours = { start: BENCH_LEVELS[0], end: BENCH_LEVELS.at(-1), size: BENCH_LEVELS[1] };
  const trace = { type: 'contour', x: axis, y: axis, z: rows.at(-1), colorscale: 'Viridis', contours };
  try {
    await Plotly.newPlot(
      element,
      [trace],
      { ...CONTOUR_CARD, margin: { l: 50, r: 10, t: 10, b: 30 } },
      { displayModeBar: false },
    );
    return await timeRedraws(bench.signal, (frame) =>
      Plotly.restyle(element, { z: [rows[frame % rows.length]] }),
    );
  } finally {
    Plotly.purge(element);
  }
}

export async function againstPlotly(bench: Bench): Promise<void> {
  for (const size of [65, 257]) {
    const frames = rippleFrames(size);
    const rounds: Comparison[] = [];
    while (rounds.length < ROUNDS) {
      const oursMs = await timeRedraws(bench.signal, (frame) =>
        drawCards(bench, [{ plot: contourPlot(frames[frame % frames.length]) }], CONTOUR_CARD),
      );
      const peerMs = await timePlotly(bench, frames);
      rounds.push({ work: `A frame of filled contours, ${size}×${size}`, oursMs, peer: 'Plotly', peerMs });
    }
    bench.add({ comparisons: [sort(rounds, ({ oursMs, peerMs }) => peerMs / oursMs)[ROUNDS >> 1]] });
  }
}

export async function againstUplot(bench: Bench): Promise<void> {
  const [{ default: Uplot }] = await Promise.all([import('uplot'), import('uplot/dist/uPlot.min.css')]);
  const { x, y } = await longTrace(bench.signal);
  const oursMs = await timeRedraws(bench.signal, (frame) =>
    drawCards(
      bench,
      [
        {
          plot: { x: { label: 't (s)' }, y: {}, series: [{ x, y, colour: 0 }] },
          view: { x: traceView(frame) },
        },
      ],
      TRACE_CARD,
    ),
  );

  const element = await emptyElement(bench, 'uplot');
  const options = {
    ...TRACE_CARD,
    scales: { x: { time: false } },
    legend: { show: false },
    series: [{}, { stroke: '#2563eb' }],
  };
  const peer = new Uplot(options, [x, y], element);
  try {
    const peerMs = await timeRedraws(bench.signal, async (frame) => {
      const [min, max] = traceView(frame);
      // A batch draws before it returns.
      peer.batch(() => peer.setScale('x', { min, max }));
    });
    bench.add({
      comparisons: [{ work: 'Pan and zoom of a trace of 10 million points', oursMs, peer: 'uPlot', peerMs }],
    });
  } finally {
    peer.destroy();
  }
}
