// Each picture that leaves a WebGL canvas costs a new buffer, and so does each change of its size. So the cards
// that ask at about the same time are drawn side by side on one sheet, from which each is cut on the GPU.
import type { Box } from './description';
import type { Gl, GlJob } from './sharedGl';

/** A job's picture: a box of the sheet, in its own pixels. */
export interface Cutting {
  sheet: ImageBitmap;
  box: Box;
}

interface Waiting {
  jobs: readonly GlJob[];
  /** The cuttings last only during this call. They are null if WebGL could not draw. */
  use(cuttings: Cutting[] | null): void;
}

/** Of a sheet, unless one card is larger [px]. */
const SHEET = { width: 4096, height: 2048 };

export class Sheet {
  private readonly waiting: Waiting[] = [];
  private size = [0, 0];

  constructor(readonly gl: Gl) {}

  /** A card's jobs share a sheet. */
  draw<Result>(jobs: Waiting['jobs'], use: (cuttings: Cutting[] | null) => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      const settle = (cuttings: Cutting[] | null): void => {
        try {
          resolve(use(cuttings));
        } catch (error) {
          reject(error);
        }
      };
      // The timer lets the messages that have already arrived join in.
      if (this.waiting.push({ jobs, use: settle }) === 1) setTimeout(() => this.flush());
    });
  }

  private flush(): void {
    while (this.waiting.length > 0) {
      const places = this.arrange();
      const batch = this.waiting.splice(0, places.length);
      const sheet = this.render(
        batch.flatMap(({ jobs }, card) => jobs.map((job, i) => ({ ...job, place: places[card][i] }))),
      );
      batch.forEach(({ use }, card) => use(sheet && places[card].map((box) => ({ sheet, box }))));
      sheet?.close();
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

  private render(jobs: (GlJob & { place: Box })[]): ImageBitmap | null {
    const across = Math.max(...jobs.map(({ place }) => place.left + place.width));
    const down = Math.max(...jobs.map(({ place }) => place.top + place.height));
    // A canvas that is somewhat too large is kept.
    const [width, height] = this.size;
    if (across > width || down > height || width * height > 8 * across * down)
      this.size = [across, down].map((side) => 32 * Math.ceil(side / 32));
    return this.gl.render(this.size[0], this.size[1], jobs);
  }
}
