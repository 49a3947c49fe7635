import type { GraphFrame } from '../../../model/graphs/data';
import { retryDelay, shouldRetry } from './readers';

export interface FrameWish {
  fileId: string;
  /** Changes with the graph, its mapping or its units. */
  key: string;
  index: number;
  read(): Promise<GraphFrame>;
}

export interface FeedState {
  key: string;
  frame?: GraphFrame;
  error?: Error;
  retries: number;
}

const isSame = (one: FrameWish, other: FrameWish | undefined): boolean =>
  one.key === other?.key && one.index === other.index;

/** The frames of one card. Each file has one read under way, and of the wishes made meanwhile only the newest is met. */
export class FrameFeeds {
  private states: ReadonlyMap<string, FeedState> = new Map();
  private wishes = new Map<string, FrameWish>();
  private readonly met = new Map<string, FrameWish>();
  private readonly busy = new Set<string>();
  private readonly listeners = new Set<() => void>();

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  snapshot = (): ReadonlyMap<string, FeedState> => this.states;

  want(wishes: FrameWish[]): void {
    this.wishes = new Map(wishes.map((wish) => [wish.fileId, wish]));
    for (const { fileId } of wishes) void this.drain(fileId);
  }

  /** Lets go of the frames of all other files. */
  keepOnly(fileIds: readonly string[]): void {
    for (const fileId of this.states.keys()) if (!fileIds.includes(fileId)) this.forget(fileId);
  }

  retry(fileId: string): void {
    this.forget(fileId);
    void this.drain(fileId);
  }

  private forget(fileId: string): void {
    this.met.delete(fileId);
    this.publish(new Map([...this.states].filter(([id]) => id !== fileId)));
  }

  private publish(states: ReadonlyMap<string, FeedState>): void {
    this.states = states;
    for (const listener of this.listeners) listener();
  }

  private async drain(fileId: string): Promise<void> {
    if (this.busy.has(fileId)) return;
    this.busy.add(fileId);
    const set = (state: FeedState): void => this.publish(new Map(this.states).set(fileId, state));
    let retries = 0;
    for (let wish; (wish = this.wishes.get(fileId)) && !isSame(wish, this.met.get(fileId));) {
      const { key } = wish;
      try {
        set({ key, frame: await wish.read(), retries: (retries = 0) });
      } catch (error) {
        if (shouldRetry(retries, error as Error)) {
          const last = this.states.get(fileId);
          set({ key, frame: last?.key === key ? last.frame : undefined, retries: ++retries });
          await new Promise((resume) => setTimeout(resume, retryDelay(retries - 1)));
          continue;
        }
        set({ key, error: error as Error, retries: 0 });
      }
      this.met.set(fileId, wish);
    }
    this.busy.delete(fileId);
  }
}
