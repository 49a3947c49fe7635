import { loadInlineContourer } from '../src/engine/contourInline';
import type { Comparison } from '../src/model/platform/benchmark';
import { compareIsolines, ISOLINE_SIZES } from './isolinesPair';
import { cpuMs } from './timing';

export async function benchIsolines(): Promise<Comparison[]> {
  const contourer = await loadInlineContourer();
  const timings: Comparison[] = [];
  for (const size of ISOLINE_SIZES) timings.push(await compareIsolines(contourer, size, cpuMs));
  return timings;
}
