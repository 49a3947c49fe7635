import { expose, transfer } from 'comlink';
import type { FluxLines, FluxMap } from '../src/model/geometry/polylines';
import type { Point } from '../src/model/geometry/curves';
import { fluxLinesOf } from './fluxLines';

const api = {
  async fluxLines(map: FluxMap, wall: readonly Point[]): Promise<FluxLines> {
    const lines = await fluxLinesOf(map, wall);
    const buffers = Object.values(lines).flatMap(({ positions, starts }) => [
      positions.buffer,
      starts.buffer,
    ]);
    return transfer(lines, buffers);
  },
};

export type GeometryWorker = typeof api;
expose(api);
