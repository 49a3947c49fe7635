import type { Machine } from '../model/machine';
import { rangeOf } from '../model/supply';
import { EVERY_COIL, type ControlSettings } from './control';

/** A coil's supply in a run, with nothing left out. */
export interface SupplyInForce {
  current: [least: number, most: number];
  voltage: [least: number, most: number];
  slew: number;
  delay: number;
  lag: number;
  failsAt: number;
  /** Whether a limit is still the twin's estimate. */
  isEstimate: Record<'current' | 'voltage', boolean>;
}

export function suppliesOf(
  { coils }: Machine,
  { supplies = {}, supplyLimits }: ControlSettings,
): SupplyInForce[] {
  return coils.map(({ name, supply: own = {} }) => {
    const given = { ...supplies[EVERY_COIL], ...(Object.hasOwn(supplies, name) && supplies[name]) };
    const { delay = 0, lag = 0, failsAt = Infinity, ...limits } = { ...own, ...given };
    const { current, voltage, slew = Infinity } = supplyLimits === 'none' ? ({} as typeof limits) : limits;
    const isEstimate = (key: 'current' | 'voltage'): boolean => own.basis === 'estimated' && !(key in given);
    return {
      current: rangeOf(current),
      voltage: rangeOf(voltage),
      slew,
      delay,
      lag,
      failsAt,
      isEstimate: { current: isEstimate('current'), voltage: isEstimate('voltage') },
    };
  });
}
