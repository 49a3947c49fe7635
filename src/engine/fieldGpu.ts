import type { FieldKernel, FieldValues } from './field';
import { FIELD_SHADER, WORKGROUP_SIZE } from './fieldShader';

/** Whether an adapter only emulates a GPU, which is slower than the wasm kernel. */
export function isSoftware({ info }: GPUAdapter): boolean {
  const { isFallbackAdapter, architecture, description } = info;
  return isFallbackAdapter || /swiftshader|llvmpipe|software|warp/i.test(`${architecture} ${description}`);
}

export class GpuField implements FieldKernel {
  readonly name = 'WebGPU';

  private constructor(
    private readonly device: GPUDevice,
    private readonly pipeline: GPUComputePipeline,
  ) {}

  static async on(adapter: GPUAdapter): Promise<GpuField> {
    const device = await adapter.requestDevice();
    const module = device.createShaderModule({ code: FIELD_SHADER });
    return new GpuField(
      device,
      await device.createComputePipelineAsync({ layout: 'auto', compute: { module } }),
    );
  }

  /** Needs at least one ring and one point. It rejects once the device is lost. */
  async evaluate(rings: Float32Array, r: Float32Array, z: Float32Array): Promise<FieldValues> {
    const { device, pipeline } = this;
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const size = 3 * r.byteLength;
    device.pushErrorScope('validation');
    const inputs = [rings, r, z].map((floats) => {
      const buffer = device.createBuffer({ size: floats.byteLength, usage: STORAGE | COPY_DST });
      device.queue.writeBuffer(buffer, 0, floats as Float32Array<ArrayBuffer>);
      return buffer;
    });
    const output = device.createBuffer({ size, usage: STORAGE | COPY_SRC });
    const readable = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
    const entries = [...inputs, output].map((buffer, binding) => ({ binding, resource: { buffer } }));

    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(Math.ceil(r.length / WORKGROUP_SIZE));
    pass.end();
    encoder.copyBufferToBuffer(output, 0, readable, 0, size);
    device.queue.submit([encoder.finish()]);
    try {
      const [fault] = await Promise.all([device.popErrorScope(), readable.mapAsync(GPUMapMode.READ)]);
      if (fault) throw new Error(fault.message);
      const floats = new Float32Array(readable.getMappedRange());
      const plane = (index: number): Float32Array => floats.slice(index * r.length, (index + 1) * r.length);
      return { flux: plane(0), radial: plane(1), vertical: plane(2) };
    } finally {
      for (const buffer of [...inputs, output, readable]) buffer.destroy();
    }
  }
}
