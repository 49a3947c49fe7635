import { expose, transfer } from 'comlink';
import { Contourer, type ContourModule } from '../src/engine/contour';
import { traceFluxLines } from '../src/engine/contourFlux';
import type { FluxLines, FluxMap } from '../src/model/geometry/polylines';
import type { Point } from '../src/model/geometry/curves';

// A static import would delay `expose` past the first message, which would then be lost.
const contourer = import('../build/wasm/contour.wasm').then((wasm) => new Contourer(wasm as ContourModule));

const api = {
  async fluxLines(map: FluxMap, wall: readonly Point[]): Promise<FluxLines> {
    const lines = traceFluxLines(await contourer, map, wall);
    const buffers = Object.values(lines).flatMap(({ positions, starts }) => [
      positions.buffer,
      starts.buffer,
    ]);
    return transfer(lines, buffers);
  },
};

export type GeometryWorker = typeof api;
expose(api);
