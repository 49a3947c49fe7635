const REDRAW_MS = 100;
/** A log gets a line now and then in place of a bar. */
const LOG_MS = 5000;
const BAR_CELLS = 30;
const CLEAR_LINE = '\r\x1b[K';

export type ProgressStream = Pick<NodeJS.WriteStream, 'write'> & { isTTY?: boolean; columns?: number };

export class ProgressBar {
  private readonly startedAt: number;
  private shownAt: number;
  private isDrawn = false;

  constructor(
    private readonly total: number,
    private readonly stream: ProgressStream = process.stderr,
    private readonly now: () => number = () => performance.now(),
    private readonly unit = 'steps',
  ) {
    this.startedAt = now();
    this.shownAt = stream.isTTY ? -Infinity : this.startedAt;
  }

  update(done: number): void {
    const { stream, total } = this;
    const now = this.now();
    if (now - this.shownAt < (stream.isTTY ? REDRAW_MS : LOG_MS)) return;
    this.shownAt = now;

    const share = done / total;
    const secondsLeft = Math.ceil(((now - this.startedAt) / 1000) * (1 / share - 1));
    // Step 0 takes far longer than the others, so an early estimate would be wild.
    const estimate = share >= 0.02 && done > 1 ? `, ${secondsLeft} s left` : '';
    const text = `${Math.floor(100 * share)}% ${done}/${total} ${this.unit}${estimate}`;
    if (!stream.isTTY) return void stream.write(`${text}\n`);

    const columns = stream.columns || 80;
    const cells = Math.max(0, Math.min(BAR_CELLS, columns - text.length - 2));
    const bar = '█'.repeat(Math.floor(cells * share)).padEnd(cells, '░');
    stream.write(CLEAR_LINE + `${bar} ${text}`.slice(0, columns - 1));
    this.isDrawn = true;
  }

  clear(): void {
    if (this.isDrawn) this.stream.write(CLEAR_LINE);
    this.isDrawn = false;
  }
}
