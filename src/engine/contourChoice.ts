import pLimit from 'p-limit';
import type { Grid, Isolines } from '../model/geometry/polylines';
import type { Contourer } from './contour';
import type { GpuContourer } from './contourGpu';

type Gpu = Pick<GpuContourer, 'isolines'>;
type Work = (kernel: Gpu | Contourer) => Isolines | Promise<Isolines>;

/** Below this many nodes, wasm is done before a GPU could answer. */
const LARGE_FRAME = 512 * 512;
const ROUNDS = 3;
/** WebGPU is chosen if it takes at most this share of wasm's time. */
const CLEAR_LEAD = 0.8;

/**
 * Gives the isolines of large frames to WebGPU where that is faster. The first frame of each size is timed on both, after it has
 * been served by wasm, which also takes over for good from a GPU that fails.
 */
export class FastestContourer {
  /** By size. Null where wasm won, and until the timing is done. */
  private readonly winners = new Map<number, Gpu | null>();
  private gpu?: Promise<Gpu | null>;
  /** Timings run one at a time, or they would slow each other. */
  private readonly inTurn = pLimit(1);

  readonly range: Contourer['range'];
  readonly regions: Contourer['regions'];
  readonly bandPixels: Contourer['bandPixels'];
  readonly extremes: Contourer['extremes'];

  constructor(
    private readonly wasm: Contourer,
    private readonly openGpu: () => Promise<Gpu | null>,
    private readonly now = () => performance.now(),
  ) {
    this.range = wasm.range.bind(wasm);
    this.regions = wasm.regions.bind(wasm);
    this.bandPixels = wasm.bandPixels.bind(wasm);
    this.extremes = wasm.extremes.bind(wasm);
  }

  async isolines(grid: Grid, levels: ArrayLike<number>): Promise<Isolines> {
    const work: Work = (kernel) => kernel.isolines(grid, levels);
    const nodes = grid.values.length;
    // Sizes within a factor of two share a timing.
    const key = Math.clz32(nodes);
    const gpu = this.winners.get(key);
    if (gpu) {
      try {
        return await work(gpu);
      } catch {
        this.winners.set(key, null);
      }
    }
    const result = await work(this.wasm);
    if (nodes >= LARGE_FRAME && !this.winners.has(key)) {
      this.winners.set(key, null);
      this.inTurn(() => this.race(key, work)).catch(() => {});
    }
    return result;
  }

  private async race(key: number, work: Work): Promise<void> {
    const gpu = await (this.gpu ??= this.openGpu());
    if (!gpu) return;
    const fastest = async (kernel: Gpu | Contourer): Promise<number> => {
      let least = Infinity;
      for (let round = 0; round < ROUNDS; round++) {
        const start = this.now();
        await work(kernel);
        least = Math.min(least, this.now() - start);
      }
      return least;
    };
    if ((await fastest(gpu)) < CLEAR_LEAD * (await fastest(this.wasm))) this.winners.set(key, gpu);
  }
}
