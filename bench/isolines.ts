import { loadInlineContourer } from '../src/engine/contourInline';
import { compareIsolines, ISOLINE_SIZES } from './isolinesPair';
import { cpuMs, type Timing } from './timing';

export async function benchIsolines(): Promise<Timing[]> {
  const contourer = await loadInlineContourer();
  const timings: Timing[] = [];
  for (const size of ISOLINE_SIZES) timings.push(await compareIsolines(contourer, size, cpuMs));
  return timings;
}
