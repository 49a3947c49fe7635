// Edits of a scenario's keyframes. Each leaves it valid.
import { omit, sortBy } from 'es-toolkit';
import { following } from '../../../../design/scenario/targets';
import { blendHeaters } from '../../../../formats/nsfsim/blending';
import { HEATER_KEYS, type HeaterKey } from '../../../../formats/nsfsim/input';
import { SCENARIO_LIMITS, type Keyframe, type Scenario } from '../../../../formats/scenario';
import { rounded } from '../../../../model/text/digits';
import { blend } from '../../../../solver/track';

/** A number of the keyframes that has a lane on the timeline. Of a heater, that is its power. */
export interface Lane {
  key: 'ip' | 'ne_avg' | HeaterKey;
  name: string;
  unit: string;
  /** Of the file's number, for one shown unit. */
  scale: number;
}

/** Position, half-width and degree of a new heater. */
const DEPOSITION = { ech: [0.2, 0.3, 2], inj: [0.1, 0.6, 2] };

export const isHeater = (key: Lane['key']): key is HeaterKey => key !== 'ip' && key !== 'ne_avg';

/** The current is shown as a magnitude. There is always one heater of each kind. */
export function lanesOf({ keyframes }: Scenario): Lane[] {
  const sign = Math.sign(keyframes[0].ip!);
  const isSmall = keyframes.every(({ ip = 0 }) => Math.abs(ip) < 2e5);
  const heaters = HEATER_KEYS.filter(
    (key) => /^\D+1$/.test(key) || keyframes.some((keyframe) => keyframe[key]),
  );
  return [
    { key: 'ip', name: 'Current', unit: isSmall ? 'kA' : 'MA', scale: sign * (isSmall ? 1e3 : 1e6) },
    { key: 'ne_avg', name: 'Density', unit: '10¹⁹ m⁻³', scale: 1 },
    ...heaters.map((key) => ({
      key,
      name: `${key.startsWith('ech') ? 'Electron' : 'Ion'} heating ${key.slice(3).replace(/^1$/, '')}`.trim(),
      unit: 'MW',
      scale: 1,
    })),
  ];
}

const isBegun = (keyframes: Keyframe[], key: Lane['key'], time: number): boolean =>
  keyframes.some((keyframe) => keyframe[key] !== undefined && keyframe.time <= time);

function heaterAt(keyframes: Keyframe[], key: HeaterKey, time: number): readonly number[] {
  if (isBegun(keyframes, key, time))
    return following<readonly number[]>(keyframes, (keyframe) => keyframe[key], blendHeaters)(time);
  return [
    0,
    ...(keyframes.find((keyframe) => keyframe[key])?.[key]!.slice(1) ??
      DEPOSITION[key.startsWith('ech') ? 'ech' : 'inj']),
  ];
}

/** In the shown unit. Until a keyframe gives it, a heater is off and the density is free. */
export function valueAt({ keyframes }: Scenario, { key, scale }: Lane, time: number): number | undefined {
  if (isHeater(key)) return heaterAt(keyframes, key, time)[0];
  return isBegun(keyframes, key, time)
    ? following(keyframes, (keyframe) => keyframe[key], blend)(time) / scale
    : undefined;
}

export function withKeyframe(scenario: Scenario, index: number, change: Partial<Keyframe>): Scenario {
  const cleared = (Object.keys(change) as (keyof Keyframe)[]).filter((key) => change[key] === undefined);
  const keyframe = omit({ ...scenario.keyframes[index], ...change }, cleared) as Keyframe;
  return { ...scenario, keyframes: scenario.keyframes.with(index, keyframe) };
}

/** Without a value, the keyframe no longer gives one. A heater's first power gets a ramp from the keyframe before. */
export function withValue(
  scenario: Scenario,
  index: number,
  { key, scale }: Lane,
  value: number | undefined,
): Scenario {
  if (value === undefined) return withKeyframe(scenario, index, { [key]: undefined });
  if (!isHeater(key)) return withKeyframe(scenario, index, { [key]: rounded(value * scale) });
  const { keyframes } = scenario;
  const [, ...deposition] = heaterAt(keyframes, key, keyframes[index].time).map((number) =>
    rounded(number, 4),
  );
  const isFirst = index > 0 && !isBegun(keyframes, key, keyframes[index - 1].time);
  return withKeyframe(
    isFirst ? withKeyframe(scenario, index - 1, { [key]: [0, ...deposition] }) : scenario,
    index,
    { [key]: [value, ...deposition] },
  );
}

/** The times between which a keyframe has to stay. */
export function roomOf({ keyframes }: Scenario, index: number): [after: number, before: number] {
  return [keyframes[index - 1]?.time ?? -1e5, keyframes[index + 1]?.time ?? 1e5];
}

/** The new one gives nothing, so the discharge stays as it was. */
export function withKeyframeAt(scenario: Scenario, time: number): Scenario {
  const { keyframes } = scenario;
  if (
    keyframes.length >= SCENARIO_LIMITS.keyframes ||
    time < keyframes[0].time ||
    keyframes.some((keyframe) => keyframe.time === time)
  )
    return scenario;
  return { ...scenario, keyframes: sortBy([...keyframes, { time }], ['time']) };
}

/** The second takes over what only the first gave. */
export function withoutKeyframe(scenario: Scenario, index: number): Scenario {
  const { keyframes } = scenario;
  if (keyframes.length <= 2) return scenario;
  const rest = keyframes.toSpliced(index, 1);
  return { ...scenario, keyframes: index === 0 ? rest.with(0, { ...keyframes[0], ...rest[0] }) : rest };
}
