import type { Grid, Isolines } from '../model/geometry/polylines';
import { checkGrid, checkLevels } from './contour';
import { CELL_GROUP, ISOLINE_SHADER, NO_SEGMENT, OPENS_LINE, SEGMENT_WORDS } from './contourShaders';

/** Entry points that run in turn on the same buffers. */
interface Program {
  layout: GPUBindGroupLayout;
  pipelines: GPUComputePipeline[];
}

/** The output starts with the count of segments, padded to a segment's alignment. */
const HEAD_WORDS = 2;
const LEAST_ROOM = 2 ** 12;

async function compile(
  device: GPUDevice,
  code: string,
  buffers: number,
  entryPoints: string[],
): Promise<Program> {
  const module = device.createShaderModule({ code });
  const layout = device.createBindGroupLayout({
    entries: Array.from({ length: buffers }, (_, binding) => ({
      binding,
      visibility: GPUShaderStage.COMPUTE,
      buffer: { type: 'storage' },
    })),
  });
  const pipelineLayout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
  const pipelines = entryPoints.map((entryPoint) =>
    device.createComputePipelineAsync({ layout: pipelineLayout, compute: { module, entryPoint } }),
  );
  return { layout, pipelines: await Promise.all(pipelines) };
}

/** `Contourer`'s isolines on WebGPU. Its calls reject if the device is lost or the frame too large for it. */
export class GpuContourer {
  /** For segments. A frame that has more is traced a second time. */
  private room = LEAST_ROOM;

  private constructor(
    private readonly device: GPUDevice,
    private readonly tracing: Program,
  ) {}

  static async on(adapter: GPUAdapter): Promise<GpuContourer> {
    const device = await adapter.requestDevice();
    return new GpuContourer(device, await compile(device, ISOLINE_SHADER, 5, ['reserve', 'emit']));
  }

  async isolines(grid: Grid, levels: ArrayLike<number>): Promise<Isolines> {
    checkGrid(grid, 2);
    checkLevels(levels);
    const { values, x, y } = grid;
    const axes = Float32Array.from([x, y, levels].flatMap((each) => Array.from(each)));
    const inputs = [values, Int32Array.of(x.length, y.length, levels.length), axes, values.byteLength];
    const groups = [x, y].map(({ length }) => Math.ceil((length - 1) / CELL_GROUP));
    for (;;) {
      const { room } = this;
      const output = await this.run(this.tracing, 4 * (HEAD_WORDS + SEGMENT_WORDS * room), inputs, groups);
      const [count] = new Uint32Array(output);
      this.room = Math.max(LEAST_ROOM, Math.ceil(1.25 * count));
      if (count <= room) return joinSegments(output, count);
    }
  }

  /** Buffer 0 is the output. An input is its content, or the size of one to work in. */
  private async run(
    { layout, pipelines }: Program,
    size: number,
    inputs: (Float32Array | Int32Array | number)[],
    [across, up]: number[],
  ): Promise<ArrayBuffer> {
    const { device } = this;
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    device.pushErrorScope('validation');
    const buffers = [size, ...inputs].map((input) => {
      const isSize = typeof input === 'number';
      const buffer = device.createBuffer({
        size: isSize ? input : input.byteLength,
        usage: STORAGE | COPY_SRC | COPY_DST,
      });
      if (!isSize) device.queue.writeBuffer(buffer, 0, input as Float32Array<ArrayBuffer>);
      return buffer;
    });
    const readable = device.createBuffer({ size, usage: MAP_READ | COPY_DST });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setBindGroup(
      0,
      device.createBindGroup({
        layout,
        entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })),
      }),
    );
    for (const pipeline of pipelines) {
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(across, up);
    }
    pass.end();
    encoder.copyBufferToBuffer(buffers[0], 0, readable, 0, size);
    device.queue.submit([encoder.finish()]);
    try {
      const [fault] = await Promise.all([device.popErrorScope(), readable.mapAsync(GPUMapMode.READ)]);
      if (fault) throw new Error(fault.message);
      return readable.getMappedRange().slice(0);
    } finally {
      for (const buffer of [...buffers, readable]) buffer.destroy();
    }
  }
}

/** Follows the links from segment to segment. */
function joinSegments(output: ArrayBuffer, count: number): Isolines {
  const floats = new Float32Array(output, 4 * HEAD_WORDS);
  const words = new Uint32Array(output, 4 * HEAD_WORDS);
  // Each level's segments, those that open a line before the rest, which then can only start loops.
  const lists: number[][] = [];
  for (let segment = 0; segment < count; segment++) {
    const level = words[SEGMENT_WORDS * segment + 5];
    (lists[level >= OPENS_LINE ? 2 * (level - OPENS_LINE) : 2 * level + 1] ??= []).push(segment);
  }

  const positions = new Float32Array(4 * count);
  const isTaken = new Uint8Array(count);
  const [starts, levels]: number[][] = [[0], []];
  let end = 0;
  lists.forEach((segments, list) => {
    for (const first of segments) {
      if (isTaken[first]) continue;
      const start = end;
      positions[end++] = floats[SEGMENT_WORDS * first];
      positions[end++] = floats[SEGMENT_WORDS * first + 1];
      for (let segment = first; segment !== NO_SEGMENT && isTaken[segment] === 0;) {
        isTaken[segment] = 1;
        const at = SEGMENT_WORDS * segment;
        // A line through a node crosses several sides there.
        if (floats[at + 2] !== positions[end - 2] || floats[at + 3] !== positions[end - 1]) {
          positions[end++] = floats[at + 2];
          positions[end++] = floats[at + 3];
        }
        segment = words[at + 4];
      }
      if (end - start < 4) {
        end = start;
      } else {
        starts.push(end / 2);
        levels.push(list >> 1);
      }
    }
  });
  return {
    positions: positions.slice(0, end),
    starts: Uint32Array.from(starts),
    levelIndices: Uint32Array.from(levels),
  };
}
