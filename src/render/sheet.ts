// Each picture that leaves a WebGL canvas costs a new buffer, and so does each change of its size. So the cards
// that ask at about the same time are drawn side by side on one sheet, from which each is cut on the GPU.
import type { Box } from './description';
import type { Gl, GlJob } from './sharedGl';

/** A job's picture: a box of the sheet, in its own pixels. */
export interface Cutting {
  sheet: ImageBitmap;
  box: Box;
  isWhole: boolean;
}

interface Waiting {
  jobs: readonly GlJob[];
  /** The cuttings last only during this call, unless it returns a sheet that is all its own. */
  use(cuttings: Cutting[]): ImageBitmap;
  resolve(picture: ImageBitmap): void;
  reject(error: unknown): void;
}

/** Of a sheet, unless one card is larger [px]. */
const SHEET = { width: 4096, height: 2048 };

export class Sheet {
  private readonly waiting: Waiting[] = [];
  private size = [0, 0];

  constructor(readonly gl: Gl) {}

  /** A card's jobs share a sheet. */
  draw(jobs: Waiting['jobs'], use: Waiting['use']): Promise<ImageBitmap> {
    return new Promise((resolve, reject) => {
      // The timer lets the messages that have already arrived join in.
      if (this.waiting.push({ jobs, use, resolve, reject }) === 1) setTimeout(() => this.flush());
    });
  }

  private flush(): void {
    while (this.waiting.length > 0) {
      const places = this.arrange();
      const batch = this.waiting.splice(0, places.length);
      const jobs = batch.flatMap(({ jobs }, card) =>
        jobs.map((job, i) => ({ ...job, place: places[card][i] })),
      );
      try {
        const sheet = this.render(jobs);
        const pictures = batch.map(({ use }, card) =>
          use(
            places[card].map((box) => ({
              sheet,
              box,
              isWhole: box.width === sheet.width && box.height === sheet.height,
            })),
          ),
        );
        if (!pictures.includes(sheet)) sheet.close();
        batch.forEach(({ resolve }, card) => resolve(pictures[card]));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
  }

  /** In rows, for as many of the waiting cards as fit. */
  private arrange(): Box[][] {
    const places: Box[][] = [];
    let [left, top, bottom] = [0, 0, 0];
    for (const { jobs } of this.waiting) {
      const own = jobs.map(({ area, pixelRatio }) => {
        const [width, height] = [area.width, area.height].map((side) =>
          Math.max(1, Math.round(side * pixelRatio)),
        );
        if (left > 0 && left + width > SHEET.width) [left, top] = [0, bottom];
        left += width;
        bottom = Math.max(bottom, top + height);
        return { left: left - width, top, width, height };
      });
      if (places.length > 0 && bottom > SHEET.height) break;
      places.push(own);
    }
    return places;
  }

  private render(jobs: (GlJob & { place: Box })[]): ImageBitmap {
    const across = Math.max(...jobs.map(({ place }) => place.left + place.width));
    const down = Math.max(...jobs.map(({ place }) => place.top + place.height));
    // A map that plays alone is the whole sheet. Otherwise a canvas that is somewhat too large is kept.
    const [width, height] = this.size;
    if (jobs.length === 1 && jobs[0].maps.length > 0) this.size = [across, down];
    else if (across > width || down > height || width * height > 8 * across * down)
      this.size = [across, down].map((side) => 32 * Math.ceil(side / 32));
    return this.gl.render(this.size[0], this.size[1], jobs);
  }
}
