import { vi } from 'vitest';
import { summaryOf } from '../../src/design/scan/scanner';
import { simulate } from '../../src/library';
import type { Client } from './client';
import { presetInput } from './simulations';

/** On the twin whose first equilibrium is the cheapest. */
export const smallScan = async (count: number, steps_num = 5) => ({
  name: 'Small',
  twin: 'nsfntt2024',
  input: await presetInput('nsfntt2024'),
  set: { steps_num },
  vary: [{ key: 't_e_axis*', from: 0.8, to: 1.2, count }],
});

/** What a point's summary holds if it is the run that the library makes alone. */
export async function singleRun({ twin, input, set }: any, values: object) {
  const { status, reason, steps, final } = summaryOf(
    (await simulate({ twin, input, set: { ...set, ...values } })) as any,
  );
  return { status, reason, steps, final };
}

/** The scan routes of one workspace. */
export class Scans {
  readonly path: string;

  constructor(
    readonly client: Client,
    workspaceId: string,
  ) {
    this.path = `/workspaces/${workspaceId}/scans`;
  }

  async start(scan: object, submit = true): Promise<string> {
    return (await this.client.ok(`POST ${this.path}/`, { scan, submit })).id;
  }

  read(id: string, after = 0) {
    return this.client.ok(`GET ${this.path}/${id}/points/?after=${after}`);
  }

  /** It reads no points until then. */
  async until(id: string, holds: (scan: any) => boolean) {
    await vi.waitUntil(async () => holds(await this.read(id, 10_000)), { timeout: 300_000, interval: 30 });
    return this.read(id);
  }

  done(id: string) {
    return this.until(id, ({ status }) => status === 'done');
  }
}
