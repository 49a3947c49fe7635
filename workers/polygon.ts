import { expose } from 'comlink';
import { findBreaches, type CheckedShape, type PolygonModule } from '../src/engine/polygon';
import type { Breach } from '../src/model/replica/rules';

// A static import would delay `expose` past the first message, which would then be lost.
const wasm = import('../build/wasm/polygon.wasm');

const api = {
  async findBreaches(shapes: readonly CheckedShape[]): Promise<Breach[]> {
    return findBreaches((await wasm) as PolygonModule, shapes);
  },
};

export type PolygonWorker = typeof api;
expose(api);
