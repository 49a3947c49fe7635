import { TRACE_TIMES, type PointSummary } from '../../formats/scan';
import { rounded } from '../../model/text/digits';
import { outputsByName, type Output } from '../../solver/namedOutputs';
import type { Run } from '../../solver/run';

const DIGITS = 6;

/** Keeps some results of a run at evenly spread steps, the first and last among them. */
export class Traces {
  readonly kept: Pick<PointSummary, 'times' | 'traces'>;
  private outputs?: (Output | undefined)[];

  constructor(private readonly names: readonly string[]) {
    this.kept = { times: [], traces: Object.fromEntries(names.map((name) => [name, []])) };
  }

  /** Call it after each step. */
  add({ steps, spec, frame, machine, layout }: Run, time: number): void {
    const { names, kept } = this;
    if ((steps - 1) * (TRACE_TIMES - 1) < kept.times.length * (spec.steps - 1)) return;
    if (!this.outputs) {
      const all = outputsByName(machine, layout);
      this.outputs = names.map((name) => all.get(name));
    }
    kept.times.push(rounded(time));
    this.outputs.forEach((output, i) => {
      const value = output ? frame[output.offset] * output.scale : NaN;
      kept.traces[names[i]].push(Number.isFinite(value) ? rounded(value, DIGITS) : null);
    });
  }
}
