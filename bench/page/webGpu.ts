import fieldUrl from '../../build/wasm/field.wasm?url';
import type { Contourer } from '../../src/engine/contour';
import { GpuContourer } from '../../src/engine/contourGpu';
import { ringsOf, WasmField } from '../../src/engine/field';
import { GpuField, isSoftware } from '../../src/engine/fieldGpu';
import { windingsOf } from '../../src/model/machine';
import { BENCH_LEVELS, rippledPeak, type Comparison } from '../../src/model/platform/benchmark';
import { loadMachine } from '../../src/twins';
import { timeCall } from '../isolinesPair';

/** Nodes each way. An emulated adapter would take minutes over those of a real one. */
const SIZES = {
  hardware: { frames: [513, 1025, 2049], field: 245 },
  software: { frames: [513], field: 65 },
};

/** An adapter gives one device only. */
async function newAdapter(): Promise<GPUAdapter> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter)
    throw new Error(
      'This browser gives no WebGPU adapter. It needs one, and a page served over HTTPS or from this computer.',
    );
  return adapter;
}

/** Both times include the copies in and out. */
export async function* compareWebGpu(wasm: Contourer): AsyncGenerator<Comparison> {
  const adapter = await newAdapter();
  const sizes = SIZES[isSoftware(adapter) ? 'software' : 'hardware'];
  const where = isSoftware(adapter) ? 'WebGPU in software' : 'WebGPU';
  const compare = async <Kernel>(
    work: string,
    kernels: Kernel[],
    run: (kernel: Kernel) => unknown,
  ): Promise<Comparison> => {
    const time = (kernel: Kernel): Promise<number> =>
      timeCall(
        () => run(kernel),
        () => performance.now(),
      );
    return {
      work: `${where}: ${work}`,
      oursMs: await time(kernels[0]),
      peer: 'Our WebAssembly',
      peerMs: await time(kernels[1]),
    };
  };

  const contourers = [await GpuContourer.on(adapter), wasm];
  for (const size of sizes.frames) {
    const grid = rippledPeak(size);
    yield compare(`isolines, ${size}×${size}`, contourers, (kernel) => kernel.isolines(grid, BENCH_LEVELS));
  }

  const { coils, domain } = await loadMachine('d3d2024');
  const rings = ringsOf(coils.flatMap((coil) => windingsOf(coil, 1000)));
  const side = sizes.field;
  const r = Float32Array.from({ length: side ** 2 }, (_, i) => (domain.r_max * (i % side)) / side);
  const z = r.map((_, i) => 2 * domain.z_max * (i / side ** 2 - 0.5));
  const fields = [
    await GpuField.on(await newAdapter()),
    new WasmField(await WebAssembly.compileStreaming(fetch(fieldUrl))),
  ];
  yield compare(`vacuum field of DIII-D's coils, ${side}×${side}`, fields, (kernel) =>
    kernel.evaluate(rings, r, z),
  );
}
