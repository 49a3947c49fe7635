// How far a run is from a scenario's targets, and whether that meets them.
import { extentOf } from '../../formats/scenario';
import { distanceToCurve, type Point } from '../../model/geometry/curves';
import { distance } from '../../model/geometry/outline';
import { Scalar } from '../../solver/frame';
import type { Run } from '../../solver/run';
import { strikePointsOf } from './samples';
import { NEAR_X_POINT, type Targets } from './targets';
import { missedTargets, type Target } from './tolerances';

/** Null for a target that the keyframe does not have. Without an X-point where one is asked for, the limiter's contact stands for it. */
export type KeyframeErrors = { time: number; met: boolean; diverted: boolean } & Record<
  Target,
  number | null
>;

export function errorsAt(run: Run, targets: Targets, time: number): KeyframeErrors {
  const blended = targets.shape(time);
  const outline = blended.judged;
  const { minorRadius } = extentOf(outline);
  const [xPoints, strikePoints] = [blended.xPoints, blended.strikePoints].map((marks) =>
    marks.flatMap(({ at, strength }) => (strength === 1 ? [at] : [])),
  );
  const boundary = run.read('bdry') as unknown as Point[];
  const counted = outline.filter((point) =>
    blended.xPoints.every(
      ({ at, strength }) => !strength || distance(point, at) > NEAR_X_POINT * minorRadius,
    ),
  );
  const nearest = (point: Point, others: Point[]): number =>
    Math.min(...others.map((other) => distance(point, other))) / minorRadius;
  const errors = {
    outline: Math.max(...counted.map((point) => distanceToCurve(point, boundary))) / minorRadius,
    x_point: xPoints.length > 0 ? nearest([run.read('rxpt1'), run.read('zxpt1')], xPoints) : null,
    strike_point:
      strikePoints.length > 0
        ? Math.max(...strikePoints.map((point) => Math.min(1, nearest(point, strikePointsOf(run)))))
        : null,
    ip: Math.abs(run.read('ip') / targets.current(time) - 1),
  };
  return {
    time,
    diverted: run.frame[Scalar.diverted] === 1,
    met: missedTargets(errors).length === 0,
    ...errors,
  };
}
