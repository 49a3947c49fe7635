import { Contourer, type ContourModule } from '../src/engine/contour';
import { traceFluxLines } from '../src/engine/contourFlux';
import type { Point } from '../src/model/geometry/curves';
import type { FluxLines, FluxMap } from '../src/model/geometry/polylines';

// A static import would delay `expose` past the first message, which would then be lost.
const contourer = import('../build/wasm/contour.wasm').then((wasm) => new Contourer(wasm as ContourModule));

export async function fluxLinesOf(map: FluxMap, wall: readonly Point[]): Promise<FluxLines> {
  return traceFluxLines(await contourer, map, wall);
}
