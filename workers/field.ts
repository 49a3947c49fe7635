// Pictures of the vacuum field of a drawing's coils.
import { expose, transfer } from 'comlink';
import fieldUrl from '../build/wasm/field.wasm?url';
import { Contourer, type ContourModule } from '../src/engine/contour';
import { WasmField } from '../src/engine/field';
import { GpuField, isSoftware } from '../src/engine/fieldGpu';
import { FieldMapper, type FieldGrids } from '../src/engine/fieldMap';
import type { FieldKernelName, FieldRequest, FieldScale } from '../src/model/geometry/vacuumField';
import { fieldScale, paintField, type FieldStyle } from '../src/render/fieldImage';

export interface FieldPicture extends FieldScale {
  image: ImageBitmap;
  kernel: FieldKernelName;
}

/** Nodes in a map, and the pixels between them below which more would not show. */
const NODES: Record<FieldKernelName, number> = { WebGPU: 60_000, WebAssembly: 16_000 };
const LEAST_SPACING = 3;

async function wasmMapper(): Promise<FieldMapper> {
  return new FieldMapper(new WasmField(await WebAssembly.compileStreaming(fetch(fieldUrl))));
}

async function fastestMapper(): Promise<FieldMapper> {
  const adapter = await navigator.gpu?.requestAdapter();
  return adapter && !isSoftware(adapter) ? new FieldMapper(await GpuField.on(adapter)) : wasmMapper();
}

// A static import would delay `expose` past the first message, which would then be lost.
const contourer = import('../build/wasm/contour.wasm').then((wasm) => new Contourer(wasm as ContourModule));
let mapper = fastestMapper();

async function map({ coils, area, width, height }: FieldRequest): Promise<FieldGrids> {
  const current = await mapper;
  const spacing = Math.max(LEAST_SPACING, Math.sqrt((width * height) / NODES[current.kernel.name]));
  const [columns, rows] = [width, height].map((side) => Math.max(3, Math.ceil(side / spacing)));
  return current.map(coils, area, columns, rows);
}

const api = {
  /** One call at a time. Null where there is no field. */
  async picture(request: FieldRequest, style: FieldStyle): Promise<FieldPicture | null> {
    const { flux, strength } = await map(request).catch(() => {
      // A GPU can refuse the shader, or be lost at any time.
      mapper = wasmMapper();
      return map(request);
    });
    const scale = fieldScale(flux, strength, request.focus);
    if (!scale) return null;
    const tracer = await contourer;
    const lines = tracer.isolines(flux, scale.levels);
    const image = paintField(strength, lines, scale, request, style);
    const { name } = (await mapper).kernel;
    return transfer({ image, kernel: name, strength: scale.strength, fluxStep: scale.fluxStep }, [image]);
  },
};

export type FieldWorker = typeof api;
expose(api);
