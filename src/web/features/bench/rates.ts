import type { Grid } from '../../../model/geometry/polylines';
import type { DrawingPath } from '../../../render/adapter';
import type { PlotDescription } from '../../../render/description';
import { webGlAdapter } from '../plots';
import { nextFrame, STAGE, type Bench } from './bench';
import { contourPlot, drawCards, longTrace, profilePlot, rippleFrames, traceView } from './scenes';

/** [ms] */
const PLAYING_TIME = 3000;
const WARM_UP = 5;

/** Plays frames as fast as they are drawn, up to the screen's own rate. */
async function play(bench: Bench, work: string, draw: (frame: number) => Promise<void>): Promise<void> {
  let frame = 0;
  while (frame < WARM_UP) await draw(frame++);
  await nextFrame(bench.signal);

  const tasks: PerformanceEntry[] = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  const seesTasks = PerformanceObserver.supportedEntryTypes.includes('longtask');
  if (seesTasks) observer.observe({ type: 'longtask' });
  try {
    const start = performance.now();
    while (performance.now() - start < PLAYING_TIME) await draw(frame++);
    // For a profiler, such as that of `npm run bench -- maps`.
    performance.measure(work, { start, detail: frame - WARM_UP });
    const framesPerSecond = (1000 * (frame - WARM_UP)) / (performance.now() - start);
    const durations = [...tasks, ...observer.takeRecords()].map(({ duration }) => duration);
    bench.add({
      rates: [{ work, framesPerSecond, longestTaskMs: seesTasks ? Math.max(0, ...durations) : null }],
    });
  } finally {
    observer.disconnect();
  }
}

const map = (frames: Grid[], frame: number): PlotDescription => contourPlot(frames[frame % frames.length]);

/** In a card, and then in the Layered View. */
async function playMaps(
  bench: Bench,
  works: [string, string],
  frames: Grid[],
  path?: DrawingPath,
): Promise<void> {
  await play(bench, works[0], (frame) =>
    drawCards(bench, [{ plot: map(frames, frame), path }], { width: 600, height: 600 }),
  );
  const layered = (frame: number): Promise<void> =>
    drawCards(bench, [{ plot: { ...map(frames, frame), equalScales: true }, path }], STAGE, true);
  await layered(0);
  while (document.querySelector('[data-stage=waiting]')) await nextFrame(bench.signal);
  await play(bench, works[1], layered);
}

/** On both paths, whichever the adapter would be given. */
export async function largeMaps(bench: Bench): Promise<void> {
  const frames = rippleFrames(1025);
  const adapter = await webGlAdapter();
  const paths: [DrawingPath, string][] = [['fallback', 'without the GPU']];
  if (adapter) paths.unshift(['gpu', adapter.isSoftware ? 'shaders in software' : 'on the GPU']);
  for (const [path, how] of paths)
    await playMaps(
      bench,
      [`1025×1025 in a card, ${how}`, `1025×1025 in the Layered View, ${how}`],
      frames,
      path,
    );
}

export async function frameRates(bench: Bench): Promise<void> {
  const [small, large] = [65, 257].map(rippleFrames);
  await playMaps(bench, ['Filled contours, 257×257', 'The same in the Layered View'], large);

  await play(bench, 'Forty cards at once, eight of them contours', (frame) => {
    const cards = Array.from({ length: 40 }, (_, i) => ({
      plot: i % 5 === 0 ? map(small, frame + i) : profilePlot(i + frame / 5),
    }));
    return drawCards(bench, cards, { width: STAGE.width / 8, height: STAGE.height / 5 });
  });

  const trace = await longTrace(bench.signal);
  await play(bench, 'Panning a trace of 10 million points', (frame) =>
    drawCards(
      bench,
      [{ plot: { x: {}, y: {}, series: [{ ...trace, colour: 0 }] }, view: { x: traceView(frame) } }],
      { ...STAGE, height: 400 },
    ),
  );
}
