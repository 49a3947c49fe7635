// The circuits without a plasma.
import { Tokamak } from '../machine/tokamak';
import { Vector } from '../math/arrays';
import { TimeStep } from '../math/history';
import { Circuits } from './circuits';
import { Drive } from './drives';

const STEPS_PER_INTERVAL = 100;

function circuitsOf(tokamak: Tokamak, drive: Drive): Circuits {
  const drives = Vector.of(tokamak.coils);
  drives.fill(drive);
  return new Circuits(tokamak, drives);
}

/** The wall's L/R time for the currents that a uniform loop voltage drives [s]; 0 without a wall. */
export function wallTime(tokamak: Tokamak): f64 {
  const currents = Vector.of(tokamak.resistance.length);
  let energy: f64 = 0;
  let power: f64 = 0;
  for (let i = tokamak.coils; i < currents.length; i++) currents[i] = 1 / tokamak.resistance[i];
  for (let i = tokamak.coils; i < currents.length; i++) {
    energy += currents[i] * tokamak.inductance[i].dot(currents);
    power += currents[i];
  }
  return power > 0 ? energy / power : 0;
}

/** Of the wall's modes with the coils open [1/s]. */
export function wallDecayRates(tokamak: Tokamak): Vector {
  return circuitsOf(tokamak, Drive.current).modes.decayRates;
}

/** Every conductor's current at each of the rising times, from rest under constant coil voltages. */
export function vacuumResponse(tokamak: Tokamak, voltages: Vector, times: Vector): Vector {
  const n = tokamak.resistance.length;
  const circuits = circuitsOf(tokamak, Drive.voltage);
  const result = Vector.of(times.length * n);
  const currents = Vector.of(n);
  const noPlasma = Vector.of(n);
  const clock = new TimeStep();
  circuits.applied.copyFrom(voltages);
  for (let t = 0; t < times.length; t++) {
    const interval = times[t] - (t > 0 ? times[t - 1] : 0);
    for (let k = 0; k < STEPS_PER_INTERVAL && interval > 0; k++) {
      clock.begin(interval / STEPS_PER_INTERVAL);
      circuits.begin(clock);
      circuits.solve(noPlasma, currents);
      circuits.commit(currents, noPlasma);
      clock.commit();
    }
    for (let i = 0; i < n; i++) result[t * n + i] = currents[i];
  }
  return result;
}
