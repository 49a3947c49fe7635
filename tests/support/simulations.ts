import { expect, vi } from 'vitest';
import { startRun } from '../../src/library';
import { outParams, type OutParams } from '../../src/solver/results';
import { loadPreset } from '../../src/twins';
import type { Client } from './client';

export const presetInput = async (twin: string, preset?: string): Promise<any> =>
  (await loadPreset(twin, preset)).input;

/** Every step's results from a whole run in this process, as they would come through JSON. */
export async function inProcess(twin: string, input: object): Promise<OutParams[]> {
  const run = await startRun({ twin, input });
  return Array.from(run, () => outParams(run.frame, run));
}

/** The simulation routes of one workspace. */
export class Simulations {
  readonly path: string;

  constructor(
    readonly client: Client,
    readonly workspaceId: string,
  ) {
    this.path = `/workspaces/${workspaceId}/simulations`;
  }

  async start(digital_twin: string, input: unknown, more: object = {}): Promise<string> {
    return (await this.client.ok(`POST ${this.path}/`, { digital_twin, input, ...more })).id;
  }

  async init(digital_twin: string, input: unknown, save = false): Promise<string> {
    return (await this.client.ok(`POST ${this.path}/init/?save=${save}`, { digital_twin, input })).id;
  }

  step(id: string, body: unknown, query = '') {
    return this.client.call(`POST ${this.path}/step/${id}/${query}`, body);
  }

  /** The results of a step that must succeed. */
  async take(id: string, body: unknown, query = '') {
    const answer = await this.step(id, body, query);
    expect([answer.status, answer.body.output?.reason ?? answer.body.errors]).toEqual([201, undefined]);
    return answer.body.output.out_params;
  }

  abort(id: string) {
    return this.client.ok(`DELETE ${this.path}/abort/${id}/`);
  }

  status(id: string) {
    return this.client.ok(`GET ${this.path}/${id}/status/`);
  }

  until(id: string, holds: (simulation: any) => boolean) {
    return vi.waitUntil(
      async () => {
        const simulation = await this.status(id);
        return holds(simulation) && simulation;
      },
      { timeout: 100_000, interval: 50 },
    );
  }

  ended(id: string) {
    return this.until(id, ({ status }) => !['new', 'running'].includes(status.name));
  }

  async files() {
    return (await this.client.ok(`GET /workspaces/${this.workspaceId}/files/`)).results;
  }

  download(file: { id: string }): Promise<Buffer> {
    return this.client.ok(`GET /workspaces/${this.workspaceId}/files/${file.id}/download/`);
  }
}
