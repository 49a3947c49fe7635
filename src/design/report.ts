// What a proving run showed, in sentences.
import type { Machine } from '../model/machine';
import { quantity, rounded } from '../model/text/digits';
import { Scalar, slice, type Span } from '../solver/frame';
import type { CoilLimit } from './goals';
import { listed } from '../model/text/listed';
import type { Plan } from './presetSpec';
import { axisShift, type Trial } from './trial';

export function describeProof({ frames }: Trial): string {
  const [first] = frames;
  const most = (measure: (frame: Float64Array) => number): number => Math.max(...frames.map(measure));
  const shift = rounded(1e3 * most((frame) => axisShift(first, frame)), 2);
  const change = rounded(100 * most((frame) => Math.abs(frame[Scalar.ip] / first[Scalar.ip] - 1)), 2);
  const length = quantity(frames[frames.length - 1][Scalar.time], 's');
  const current =
    change < 0.01 ? 'the current stayed the same' : `the current changed by at most ${change} %`;
  return `All ${frames.length.toLocaleString('en')} steps ran. In ${length} the axis moved by at most ${Math.max(0.01, shift)} mm, and ${current}.`;
}

/** Supplies bind feedback, but a preset's `signals` run as given, so a run is checked afterwards. */
export function exceededLimits(
  { coils }: Machine,
  { frames, layout }: Trial,
  limits: readonly CoilLimit[],
): string[] {
  const exceeding = (span: Span, key: 'maxCurrent' | 'maxVoltage', unit: string): string[] =>
    limits.flatMap(({ [key]: limit }, i) => {
      const peak = Math.max(...frames.map((frame) => Math.abs(slice(frame, span)[i])));
      if (limit === undefined || peak <= 1.001 * limit) return [];
      return `${coils[i].name} reaches ${quantity(peak, unit)}, above its limit of ${quantity(limit, unit)}.`;
    });
  return [
    ...exceeding(layout.coilCurrents, 'maxCurrent', 'A'),
    ...exceeding(layout.coilVoltages, 'maxVoltage', 'V'),
  ];
}

export function describePlan({ coils }: Machine, { plasma }: Trial, plan: Plan): string {
  const { vertical, radial } = plan.steering;
  const names = (indices: number[]): string => listed(indices.map((i) => coils[i].name));
  const shape = ['limited plasma', 'single null', 'double null'][plasma.xPoints.length];
  const loops = [
    ...(vertical.length > 0 ? [`${names(vertical)} for its height`] : []),
    ...(radial.length > 0 ? [`${names(radial)} for its radius`] : []),
  ];
  return [
    `An ohmic ${shape} of ${quantity(Math.abs(plasma.current), 'A')}, for ${quantity(plan.duration, 's')}.`,
    loops.length > 0 && `Feedback drives ${loops.join(', and ')}.`,
    loops.length === 0 && 'It stays in place without feedback.',
    plan.holdsCurrent
      ? 'An artificial loop voltage holds the current.'
      : 'The coils ramp to sustain the current, and loops hold it and the shape.',
  ]
    .filter(Boolean)
    .join(' ');
}
