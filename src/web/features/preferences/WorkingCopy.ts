import { delay } from 'es-toolkit';
import pLimit from 'p-limit';
import { z } from 'zod';
import type { ReplyOf } from '../../../contracts/contract';
import type { readPreferences } from '../../../contracts/me';
import { hasCode, hasStatus } from '../../api/client';
import { mergePreferences } from './merge';

const MOST_ATTEMPTS = 12;
const LONGEST_PAUSE_MS = 200;

export type Stored = ReplyOf<typeof readPreferences>;

export interface Server {
  read(): Promise<Stored>;
  /** Fails with `stale_revision` if the stored text has another revision. */
  write(preferences: string, ifRevision: string): Promise<Stored>;
}

/** Edits that the server has not confirmed. `sent` may have arrived all the same. */
export const Unsaved = z.object({ base: z.string(), text: z.string(), sent: z.string().optional() });
export type Unsaved = z.infer<typeof Unsaved>;

/** A page's copy of an account's preferences. Saving it never undoes what was saved elsewhere. */
export class WorkingCopy {
  text: string;
  private sent: string | undefined;
  private refused: string | undefined;
  /** Each exchange needs the revision that the one before it ends with. */
  private readonly inTurn = pLimit(1);

  constructor(
    private server: Server,
    private stored: Stored,
    private onMerge: (text: string) => void,
  ) {
    this.text = stored.preferences;
  }

  get unsaved(): Unsaved | undefined {
    const { text, sent, stored, refused } = this;
    const isSaved = text === stored.preferences && sent === undefined;
    return isSaved || text === refused ? undefined : { base: stored.preferences, text, sent };
  }

  /** Takes over from a closed page. Its last save may have arrived and been changed since, so its edits yield. */
  resume({ base, text, sent }: Unsaved): void {
    this.text = mergePreferences(sent === this.stored.preferences ? sent : base, this.text, text);
  }

  /** Takes in what another tab has saved. */
  receive(stored: Stored): Promise<void> {
    return this.inTurn(async () => this.rebase(stored));
  }

  /** Takes in what has been saved anywhere. */
  refresh(): Promise<void> {
    return this.inTurn(async () => this.rebase(await this.server.read()));
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      for (let attempt = 1; this.unsaved; attempt++) {
        const [text, sentBefore] = [this.text, this.sent];
        this.sent = text;
        try {
          this.stored = await this.server.write(text, this.stored.revision);
          this.sent = undefined;
          return;
        } catch (error) {
          if (hasStatus(error, 400, 409, 413)) this.sent = sentBefore;
          if (hasStatus(error, 400, 413)) this.refused = text;
          if (!hasCode(error, 'stale_revision') || attempt === MOST_ATTEMPTS) throw error;
        }
        if (attempt > 1) await delay(Math.random() * LONGEST_PAUSE_MS);
        this.rebase(await this.server.read());
      }
    });
  }

  private rebase(stored: Stored): void {
    const base = this.sent === stored.preferences ? this.sent : this.stored.preferences;
    this.text =
      this.text === base ? stored.preferences : mergePreferences(base, this.text, stored.preferences);
    this.stored = stored;
    this.sent = undefined;
    this.onMerge(this.text);
  }
}
