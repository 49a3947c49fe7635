import { expect, test, vi } from 'vitest';
import { evenlySpaced } from '../model/geometry/polylines';
import { FastestContourer } from './contourChoice';
import { loadInlineContourer } from './contourInline';

function slope(side: number) {
  const x = evenlySpaced(0, 1, side);
  return { x, y: x, values: new Float32Array(side * side).map((_, i) => x[i % side]) };
}
const large = slope(512);
/** One, unless the GPU answers. */
const countLines = async (contourer: FastestContourer, grid = large) =>
  (await contourer.isolines(grid, [0.5])).levelIndices.length;
const settled = () => new Promise((resolve) => setTimeout(resolve));

/** On a clock by which wasm takes 10 and the GPU `gpuCost`. The GPU's answer is marked as its own. */
async function contest(gpuCost: number) {
  let time = 0;
  const wasm = await loadInlineContourer();
  const { isolines } = wasm;
  wasm.isolines = (grid, levels) => ((time += 10), isolines.call(wasm, grid, levels));
  const marked = isolines.call(wasm, large, [0.3, 0.6]);
  const gpu = { isolines: vi.fn(async () => ((time += gpuCost), marked)) };
  const open = vi.fn(async () => gpu);
  return { gpu, open, fastest: new FastestContourer(wasm, open, () => time) };
}

test.each([
  [2, 2],
  [9, 1],
  [50, 1],
])('a GPU that takes %i against 10 is used only if clearly faster', async (cost, answer) => {
  const { fastest } = await contest(cost);
  expect(await countLines(fastest)).toBe(1);
  await settled();
  expect(await countLines(fastest)).toBe(answer);
});

test('small frames never wake the GPU, and wasm takes over from one that fails', async () => {
  const { fastest, gpu, open } = await contest(2);
  await countLines(fastest, slope(511));
  await settled();
  expect(open).not.toHaveBeenCalled();

  await countLines(fastest);
  await settled();
  gpu.isolines.mockClear().mockRejectedValue(new Error('lost'));
  expect([await countLines(fastest), await countLines(fastest)]).toEqual([1, 1]);
  expect(gpu.isolines).toHaveBeenCalledOnce();
});
