// One keyframe's equilibrium by itself, quickly enough to follow a drag.
import { extentOf, type Scenario } from '../../formats/scenario';
import { isInsideLimiter } from '../../model/geometry/limiter';
import { rangeOf } from '../../model/supply';
import type { ShapeFit } from '../../solver/shapeFit';
import type { Solver } from '../../solver/solver';
import { ohmicKinetics, type ProfileTables } from '../presetSpec';
import { limitsOf } from './baseInput';
import { targetsOf } from './targets';

/** As in the programme. */
const ECONOMY = 3e-3;

/** It leaves out the solenoid's flux and the wall's currents. @param profile of the last design; without it, an ohmic guess */
export function sketchKeyframe(
  solver: Solver,
  scenario: Scenario,
  keyframe: number,
  profile?: ProfileTables,
): ShapeFit {
  const { machine } = solver;
  const { b_tor = machine.nominal.b_tor, center = machine.nominal.r0 } = scenario;
  const { time } = scenario.keyframes[keyframe];
  const targets = targetsOf(scenario);
  const [ip, blended] = [targets.current(time), targets.shape(time)];
  const outline = blended.judged;
  const { r: r0, minorRadius: a, halfHeight } = extentOf(outline);
  return solver.fitShape({
    outline: outline.filter((point) => isInsideLimiter(machine, ...point)),
    xPoints: blended.xPoints.flatMap(({ at, strength }) => (strength === 1 ? [at] : [])),
    plasmaCurrent: ip,
    toroidalField: b_tor,
    fieldRadius: center,
    currentProfile: profile ?? ohmicKinetics({ r0, a, kappa: halfHeight / a, ip, b_tor }).profile,
    limits: limitsOf(scenario, machine).map(({ current }) => ({
      min: rangeOf(current)[0],
      max: rangeOf(current)[1],
    })),
    economy: ECONOMY * (scenario.economy ?? 1),
  });
}
