import { quote } from '../model/text/problems';
import { Status, Warning } from './bridge/codes';
import { Scalar } from './frame';
import type { Overlap } from './solids';

export type FailureCause =
  | 'no-equilibrium'
  | 'wall-contact'
  | 'current-lost'
  | 'vertical-instability'
  | 'not-converged'
  | 'impossible-input';

export interface Failure {
  cause: FailureCause;
  /** Whole sentences for the user. */
  reason: string;
}

/** What the messages draw on. */
export interface Circumstances {
  step: number;
  time: number;
  /** The last good frame. */
  frame: Float64Array;
  guess: { r: number; z: number };
  /** The artificial fields [T]. */
  radialField: number;
  verticalField: number;
}

const figure = (value: number, digits = 3): string => String(Number(value.toPrecision(digits)));
const place = (r: number, z: number): string => `R = ${r.toFixed(3)} m, Z = ${z.toFixed(3)} m`;
const axis = ({ frame }: Circumstances): string => place(frame[Scalar.axisR], frame[Scalar.axisZ]);
const when = ({ step, time }: Circumstances): string => `At step ${step} (${figure(time * 1e3, 6)} ms)`;
const fields = ({ radialField, verticalField }: Circumstances): string =>
  `a vertical field of ${figure(verticalField * 1e3)} mT and a radial field of ${figure(radialField * 1e3)} mT`;

export function describeFailure(status: Exclude<Status, Status.ok>, at: Circumstances): Failure {
  const guess = `the guess (${place(at.guess.r, at.guess.z)})`;
  switch (status) {
    case Status.fieldMissing:
      return {
        cause: 'no-equilibrium',
        reason: `The coil currents hold no plasma near ${guess}: ${fields(at)} are missing there. Check the signals, their units and the sign of ip.`,
      };
    case Status.noClosedSurfaces:
      return {
        cause: 'no-equilibrium',
        reason: `The coil currents hold no plasma near ${guess}: this current profile forms no closed flux surfaces there. Check the signals, ip and the profile.`,
      };
    case Status.fieldReversed:
      return {
        cause: 'no-equilibrium',
        reason: `${when(at)} the plasma's pressure is more than the toroidal field can hold. Raise b_tor or lower the pressure.`,
      };
    case Status.wallContact:
      return {
        cause: 'wall-contact',
        reason: `${when(at)} the plasma was lost on the wall. Its axis was last at ${axis(at)}.`,
      };
    case Status.currentLost:
      return {
        cause: 'current-lost',
        reason: `${when(at)} the plasma lost its current, which was last ${figure(at.frame[Scalar.ip] / 1e3)} kA.`,
      };
    case Status.verticalInstability:
      return {
        cause: 'vertical-instability',
        reason: `${when(at)} the plasma was lost vertically: the wall and coils can no longer slow its motion. Its axis was last at ${axis(at)}.`,
      };
    case Status.forceBalanceLost:
      return {
        cause: 'no-equilibrium',
        reason: `${when(at)} the plasma lost its force balance: the coils' field no longer holds it. Its axis was last at ${axis(at)}, with a poloidal beta of ${figure(at.frame[Scalar.poloidalBeta])}.`,
      };
    case Status.stepTooLong:
      return {
        cause: 'not-converged',
        reason: `${when(at)} the plasma changed too fast to follow within one step. Use a shorter time_step.`,
      };
    case Status.notConverged:
      return {
        cause: 'not-converged',
        reason: `${when(at)} the equilibrium did not converge, even in the shortest substep. The axis was last at ${axis(at)}.`,
      };
  }
}

export function describeOverlap({ kind, name, at }: Overlap, circumstances: Circumstances): Failure {
  const advice = circumstances.step === 0 ? ' Check its coordinates, or let the limiter shield it.' : '';
  return {
    cause: 'wall-contact',
    reason: `${when(circumstances)} the plasma overlaps the ${kind} ${quote(name)}, at ${place(...at)}.${advice}`,
  };
}

export function describeWarning(warning: Exclude<Warning, Warning.count>, at: Circumstances): string {
  switch (warning) {
    case Warning.hollowProfile:
      return "The first current profile is too hollow to keep one magnetic axis in these coils' field, so p′ and FF′ start as straight lines of the same means, falling to zero at the edge.";
    case Warning.trimField:
      return `The coil currents alone hold no plasma near the guess, so the run adds ${fields(at)}, which no coil makes.`;
    case Warning.verticalFeedbackFails:
      return 'The z_control_coils cannot steer this plasma vertically, so an artificial radial field does it in their place.';
    case Warning.radialFeedbackFails:
      return 'The r_control_coils cannot steer this plasma radially, so an artificial vertical field does it in their place.';
    case Warning.noPressure:
      return 'The first current profile implies no positive pressure, so the density starts at its floor of 1e17 m⁻³.';
  }
}
