import fieldUrl from '../../build/wasm/field.wasm?url';
import { ringsOf, WasmField, type FieldKernel } from '../../src/engine/field';
import { GpuField, isSoftware } from '../../src/engine/fieldGpu';
import { windingsOf } from '../../src/model/machine';
import type { Comparison } from '../../src/model/platform/benchmark';
import { loadMachine } from '../../src/twins';
import { timeCall } from '../isolinesPair';

/** Both times include the copies in and out. */
export async function compareWebGpu(): Promise<Comparison> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter)
    throw new Error(
      'This browser gives no WebGPU adapter. It needs one, and a page served over HTTPS or from this computer.',
    );
  // An emulated adapter would take minutes over the grid of a real one.
  const [where, side] = isSoftware(adapter) ? ['WebGPU in software', 65] : ['WebGPU', 245];

  const { coils, domain } = await loadMachine('d3d2024');
  const rings = ringsOf(coils.flatMap((coil) => windingsOf(coil, 1000)));
  const r = Float32Array.from({ length: side ** 2 }, (_, i) => (domain.r_max * (i % side)) / side);
  const z = r.map((_, i) => 2 * domain.z_max * (i / side ** 2 - 0.5));
  const time = (kernel: FieldKernel): Promise<number> =>
    timeCall(
      () => kernel.evaluate(rings, r, z),
      () => performance.now(),
    );
  return {
    work: `${where}: vacuum field of DIII-D's coils, ${side}×${side}`,
    oursMs: await time(await GpuField.on(adapter)),
    peer: 'Our WebAssembly',
    peerMs: await time(new WasmField(await WebAssembly.compileStreaming(fetch(fieldUrl)))),
  };
}
