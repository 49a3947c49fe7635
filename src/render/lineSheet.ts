// Reading a picture back from WebGL waits for the GPU, which takes longer than drawing a card's lines. So the
// cards that ask at about the same time are drawn side by side on one sheet, which is read back once.
import type { Box } from './description';
import type { LineJob } from './reglLines';
import type { SharedGl } from './sharedGl';

/** A card's lines: a box of the sheet, in its own pixels. */
export interface Cutting {
  sheet: OffscreenCanvas;
  box: Box;
}

interface Waiting {
  job: Omit<LineJob, 'place'>;
  /** The cutting lasts only during this call. It is null if WebGL could not draw. */
  use(cutting: Cutting | null): void;
}

/** Of a sheet, unless one card is larger [px]. */
const SHEET = { width: 2048, height: 4096 };

export class LineSheet {
  private readonly waiting: Waiting[] = [];
  private readonly copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;

  constructor(private readonly gl: SharedGl) {}

  draw<Result>(job: Waiting['job'], use: (cutting: Cutting | null) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const settle = (cutting: Cutting | null): void => {
        try {
          resolve(use(cutting));
        } catch (error) {
          reject(error);
        }
      };
      // The timer lets the messages that have already arrived join in.
      if (this.waiting.push({ job, use: settle }) === 1) setTimeout(() => this.flush());
    });
  }

  private flush(): void {
    while (this.waiting.length > 0) {
      const places = this.arrange();
      const batch = this.waiting.splice(0, places.length);
      const sheet = this.render(batch.map(({ job }, i) => ({ ...job, place: places[i] })));
      batch.forEach(({ use }, i) => use(sheet && { sheet, box: places[i] }));
    }
  }

  /** In rows, for as many of the waiting cards as fit. */
  private arrange(): Box[] {
    const places: Box[] = [];
    let [left, top, bottom] = [0, 0, 0];
    for (const { job } of this.waiting) {
      const [width, height] = [job.area.width, job.area.height].map((side) =>
        Math.max(1, Math.round(side * job.pixelRatio)),
      );
      if (left > 0 && left + width > SHEET.width) [left, top] = [0, bottom];
      if (top > 0 && top + height > SHEET.height) break;
      places.push({ left, top, width, height });
      left += width;
      bottom = Math.max(bottom, top + height);
    }
    return places;
  }

  private render(jobs: LineJob[]): OffscreenCanvas | null {
    const needed = [
      Math.max(...jobs.map(({ place }) => place.left + place.width)),
      Math.max(...jobs.map(({ place }) => place.top + place.height)),
    ];
    // Resizing is dear, so a canvas that is somewhat too large is kept.
    const { width = 0, height = 0 } = this.gl.current()?.canvas ?? {};
    const fits = needed[0] <= width && needed[1] <= height && width * height < 3 * needed[0] * needed[1];
    const [across, down] = fits ? [width, height] : needed.map((side) => 32 * Math.ceil(side / 32));
    const canvas = this.gl.render(across, down, ({ drawLines }) => jobs.forEach(drawLines));
    if (!canvas) return null;
    const { copy } = this;
    if (copy.canvas.width !== across) copy.canvas.width = across;
    if (copy.canvas.height !== down) copy.canvas.height = down;
    copy.globalCompositeOperation = 'copy';
    copy.drawImage(canvas, 0, 0);
    return copy.canvas;
  }
}
