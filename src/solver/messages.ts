import type { Point } from '../model/geometry/curves';
import { distance } from '../model/geometry/outline';
import { totalTurns, type Machine } from '../model/machine';
import { quantity } from '../model/text/digits';
import { listed } from '../model/text/listed';
import { quote } from '../model/text/problems';
import { Status, Warning } from './bridge/codes';
import { Scalar } from './frame';
import type { RunSpec } from './runSpec';
import type { Overlap } from './solids';

export type FailureCause =
  | 'no-equilibrium'
  | 'wall-contact'
  | 'current-lost'
  | 'vertical-instability'
  | 'no-control'
  | 'radiative-collapse'
  | 'not-converged'
  | 'impossible-input';

export interface Failure {
  cause: FailureCause;
  /** Whole sentences for the user. */
  reason: string;
}

export interface StartFindings {
  /** After a failed start, the fields that the coils lack [T]. */
  radialField: number;
  verticalField: number;
  /** Amperes per turn that were added to each coil, for a positive plasma current. */
  trim: number[];
  /** Where the given currents held a plasma that the run could not start from. */
  abandonedAxis: Point;
  /** Not zero for each coil that a feedback drives. */
  radialPattern: number[];
  verticalPattern: number[];
}

/** What the messages draw on. */
export interface Circumstances extends StartFindings {
  step: number;
  time: number;
  /** The last good frame. */
  frame: Float64Array;
  machine: Machine;
  start: RunSpec['start'];
}

/** Of a trim's coils, how many are named. */
const NAMED_COILS = 6;

const figure = (value: number, digits = 3): string => String(Number(value.toPrecision(digits)));
const place = (r: number, z: number): string => `R = ${r.toFixed(3)} m, Z = ${z.toFixed(3)} m`;
const axis = ({ frame }: Circumstances): string => place(frame[Scalar.axisR], frame[Scalar.axisZ]);
const when = ({ step, time }: Circumstances): string => `At step ${step} (${figure(time * 1e3, 6)} ms)`;
const fields = ({ radialField, verticalField }: Circumstances): string =>
  `a vertical field of ${figure(verticalField * 1e3)} mT and a radial field of ${figure(radialField * 1e3)} mT`;

const coilsOf = (pattern: number[], { machine }: Circumstances): string =>
  listed(machine.coils.flatMap(({ name }, i) => (pattern[i] === 0 ? [] : name)));

/** The largest changes first, in the unit of a current signal. */
function describeTrim({ trim, machine, start }: Circumstances): string {
  const changes = machine.coils
    .map((coil, i) => ({ coil, amperes: Math.sign(start.plasmaCurrent) * trim[i] }))
    .map((change) => ({ ...change, size: Math.abs(change.amperes) * totalTurns(change.coil) }))
    .sort((a, b) => b.size - a.size);
  const notable = changes.filter(({ size }) => size > 1e-3 * changes[0].size);
  const named = notable.map(({ coil, amperes }) => {
    const unit = coil.signal_turns === 1 ? 'A' : 'A-turns';
    return `${coil.name} by ${quantity(Number((amperes * coil.signal_turns).toPrecision(3)), unit)}`;
  });
  return listed(named, NAMED_COILS);
}

export function describeFailure(status: Exclude<Status, Status.ok>, at: Circumstances): Failure {
  const guess = `the guess (${place(at.start.guess.r, at.start.guess.z)})`;
  switch (status) {
    case Status.fieldMissing:
      return {
        cause: 'no-equilibrium',
        reason: `The coil currents hold no plasma near ${guess}: ${fields(at)} are missing there. Check the signals, their units and the sign of ip.`,
      };
    case Status.fieldOutOfReach:
      return {
        cause: 'no-equilibrium',
        reason: `The coil currents hold no plasma near ${guess}: ${fields(at)} are missing there, and no change of these coils makes both. Move the guess, or add coils that are driven apart above and below the plasma.`,
      };
    case Status.noVerticalSteering:
      return {
        cause: 'no-control',
        reason: `Neither the z_control_coils nor any other coil or pair can hold this plasma's height, whose instability grows at ${figure(at.frame[Scalar.growthRate])} /s. That needs a radial field, as from coils that are driven apart above and below the plasma, and near enough to act through the wall. Or set virtual_stability_key to 1.`,
      };
    case Status.noRadialSteering:
      return {
        cause: 'no-control',
        reason: `Neither the r_control_coils nor any other coil or pair can steer this plasma radially. That needs coils that make a vertical field, or vertical_stability_mode 6.`,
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
    case Status.radialInstability:
      return {
        cause: 'no-equilibrium',
        reason: `${when(at)} the plasma was lost radially: any shift grows, and neither a wall nor a coil slows it enough. Coils with prescribed currents do not brake it. Its axis was last at ${axis(at)}, with a poloidal beta of ${figure(at.frame[Scalar.poloidalBeta])}.`,
      };
    case Status.forceBalanceLost:
      return {
        cause: 'no-equilibrium',
        reason: `${when(at)} the plasma lost its force balance: the coils' field no longer holds it. Its axis was last at ${axis(at)}, with a poloidal beta of ${figure(at.frame[Scalar.poloidalBeta])}.`,
      };
    case Status.radiativeCollapse:
      return {
        cause: 'radiative-collapse',
        reason: `${when(at)} the plasma was lost in a radiative collapse: it last radiated ${quantity(at.frame[Scalar.radiatedPower], 'W')}, with ${quantity(at.frame[Scalar.heatingPower] + at.frame[Scalar.ohmicPower] + at.frame[Scalar.alphaPower], 'W')} of heating. Lower the density or the impurities, or heat it more.`,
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

export const describeOverflow = (controller: string, at: Circumstances): Failure => ({
  cause: 'no-control',
  reason: `${when(at)} the output of the controller ${quote(controller)} grew without bound. Its matrix A must be that of discrete time.`,
});

export function describeWarning(warning: Exclude<Warning, Warning.count>, at: Circumstances): string {
  switch (warning) {
    case Warning.hollowProfile:
      return "The first current profile is too hollow to keep one magnetic axis in these coils' field, so p′ and FF′ start as straight lines of the same means, falling to zero at the edge.";
    case Warning.abandonedStart: {
      const { guess } = at.start;
      const gap = figure(100 * distance(at.abandonedAxis, [guess.r, guess.z]), 2);
      return `With the signals as given, the first axis lies ${gap} cm from r_mag and z_mag, at ${place(...at.abandonedAxis)}, which is no place for the feedback to start from. Check that the signals are those of this plasma.`;
    }
    case Warning.trimmed:
      return `The signals alone hold no usable plasma near the guess, so the run changes the current of ${describeTrim(at)}. The coil currents of the output include this.`;
    case Warning.verticalSubstitutes:
      return `The z_control_coils cannot steer this plasma vertically, so the feedback drives ${coilsOf(at.verticalPattern, at)} in their place.`;
    case Warning.radialSubstitutes:
      return `The r_control_coils cannot steer this plasma radially, so the feedback drives ${coilsOf(at.radialPattern, at)} in their place.`;
    case Warning.noPressure:
      return 'The first current profile implies next to no pressure, so the density starts at its floor of 1e17 m⁻³, and the pressure follows that.';
  }
}

export const describeDerivedDensity = (average: number): string =>
  `The first density is ${figure(average / 1e19)}·10¹⁹ m⁻³ on average. None was given, so it is the pressure over Te + Ti.`;
