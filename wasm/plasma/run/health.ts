import { MAX_GROWTH_RATE, Status } from '../../../src/solver/bridge/codes';
import { PositionControl } from '../control/positionControl';
import { Equilibrium } from '../equilibrium/equilibrium';
import { Kinetics } from '../transport/kinetics';

/** A cold front has come in once it reaches this ρ. */
const FRONT: f64 = 0.85;

/** Decides when a plasma is lost, and why. Current and volume count as fractions of their largest so far. */
@final
export class Health {
  /** Inside the last closed surface [m³]. */
  private volume: f64 = 0;
  private ip: f64 = 0;
  private diverted: bool = false;
  private largestVolume: f64 = 0;
  private largestCurrent: f64 = 0;

  constructor(
    private readonly equilibrium: Equilibrium,
    private readonly control: PositionControl,
    private readonly kinetics: Kinetics | null,
  ) {}

  forget(): void {
    this.largestVolume = this.largestCurrent = 0;
  }

  /** Notes an accepted equilibrium. */
  observe(): void {
    const equilibrium = this.equilibrium;
    this.ip = equilibrium.ip;
    this.diverted = equilibrium.topology.diverted;
    this.volume = equilibrium.region.volume;
    this.largestVolume = max(this.largestVolume, this.volume);
    this.largestCurrent = max(this.largestCurrent, this.ip);
  }

  /** Whether the accepted state can go on. */
  get status(): Status {
    const status = this.balance();
    return this.hasColdFront || (status != Status.ok && this.isRadiatedAway)
      ? Status.radiativeCollapse
      : status;
  }

  /** Whether radiation takes more than the plasma gets. */
  private get isRadiatedAway(): bool {
    const kinetics = this.kinetics;
    if (!kinetics || !kinetics.core.heat.solvesElectrons) return false;
    return kinetics.core.heat.radiated > kinetics.heating - kinetics.ohmicPower / 2;
  }

  /** Whether it has also made a place well inside the plasma colder than the edge. */
  private get hasColdFront(): bool {
    if (!this.isRadiatedAway) return false;
    const te = this.kinetics!.profiles.electronTemperature;
    const rho = this.kinetics!.core.mesh.rho;
    for (let i = 0; rho[i] <= FRONT; i++) if (te[i] < 0.5 * te[te.length - 1]) return true;
    return false;
  }

  private balance(): Status {
    const control = this.control;
    if (control.vertical.lacksCoils && control.vertical.motion.growthRate < MAX_GROWTH_RATE)
      return Status.noVerticalSteering;
    if (this.ip < 0.05 * this.largestCurrent) return Status.currentLost;
    if (this.volume < 0.15 * this.largestVolume)
      return this.diverted ? Status.forceBalanceLost : Status.wallContact;
    if (control.vertical.freeGrowthRate >= MAX_GROWTH_RATE) return Status.verticalInstability;
    if (control.radial.lacksCoils) return Status.noRadialSteering;
    return control.radial.freeGrowthRate >= MAX_GROWTH_RATE ? Status.radialInstability : Status.ok;
  }

  /** Why even the shortest substep has no solution. */
  diagnose(): Status {
    const control = this.control;
    if (this.isRadiatedAway) return Status.radiativeCollapse;
    if (this.ip < 0.3 * this.largestCurrent) return Status.currentLost;
    if (!this.diverted && this.volume < 0.7 * this.largestVolume) return Status.wallContact;
    if (control.vertical.isBarelyBraked || control.hasFallen) return Status.verticalInstability;
    if (control.radial.isBarelyBraked) return Status.radialInstability;
    return this.equilibrium.functions.reversesField ? Status.fieldReversed : Status.notConverged;
  }
}
