import { expect, test, vi } from 'vitest';
import { FastestContourer } from './contourChoice';
import { loadInlineContourer } from './contourInline';

const large = new Float32Array(512 * 512).fill(3);
const settled = () => new Promise((resolve) => setTimeout(resolve));

/** On a clock by which wasm takes 10 and the GPU `gpuCost`. The GPU's answer is marked as its own. */
async function contest(gpuCost: number) {
  let time = 0;
  const wasm = await loadInlineContourer();
  const { range } = wasm;
  wasm.range = (values) => ((time += 10), range.call(wasm, values));
  const gpu = {
    isolines: vi.fn(),
    range: vi.fn(async (): Promise<[number, number]> => ((time += gpuCost), [7, 7])),
  };
  const open = vi.fn(async () => gpu);
  return { gpu, open, fastest: new FastestContourer(wasm, open, () => time) };
}

test.each([
  [2, 7],
  [9, 3],
  [50, 3],
])('a GPU that takes %i against 10 is used only if clearly faster', async (cost, answer) => {
  const { fastest } = await contest(cost);
  expect(await fastest.range(large)).toEqual([3, 3]);
  await settled();
  expect(await fastest.range(large)).toEqual([answer, answer]);
});

test('small frames never wake the GPU, and wasm takes over from one that fails', async () => {
  const { fastest, gpu, open } = await contest(2);
  await fastest.range(large.subarray(1));
  await settled();
  expect(open).not.toHaveBeenCalled();

  await fastest.range(large);
  await settled();
  gpu.range.mockClear().mockRejectedValue(new Error('lost'));
  expect([await fastest.range(large), await fastest.range(large)].flat()).toEqual([3, 3, 3, 3]);
  expect(gpu.range).toHaveBeenCalledOnce();
});
