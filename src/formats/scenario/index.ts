import { isPlainObject, mapValues, omitBy } from 'es-toolkit';
import { distanceToCurve, type Point } from '../../model/geometry/curves';
import { isInsideLimiter } from '../../model/geometry/limiter';
import type { Machine } from '../../model/machine';
import { rangeOf } from '../../model/supply';
import { formatBytes } from '../../model/text/bytes';
import { quantity } from '../../model/text/digits';
import { Findings, InputError, quote } from '../../model/text/problems';
import { parseOrRefuse } from '../../model/text/schemaIssues';
import { extentOf, outlineOf } from './outline';
import {
  OutlineShape,
  ParametricShape,
  SCENARIO_LIMITS,
  ScenarioFile,
  type Scenario,
  type ScenarioShape,
} from './schema';

export { extentOf, outlineOf } from './outline';
export {
  SCENARIO_FORMAT_VERSION,
  SCENARIO_LIMITS,
  type Keyframe,
  type Scenario,
  type ScenarioShape,
} from './schema';

/** In minor radii: how far an outline may cross the limiter, which is as far as a design may miss it. */
const OVERLAP = 0.03;
/** Keys of an input that follow from the scenario's own. */
export const DESIGNED_KEYS = [
  'steps',
  'steps_num',
  'time_step',
  'r_control_coils',
  'z_control_coils',
  'ip',
  'ip_fixed_steps',
  'b_tor',
  'center',
  'r_mag',
  'z_mag',
  'control_mode',
  'passive_coils',
  'virtual_stability_key',
  'vertical_stability_mode',
  'r_control_ref',
  'z_control_ref',
];

export function checkScenarioSize(bytes: number, name: string): void {
  if (bytes <= SCENARIO_LIMITS.bytes) return;
  throw new InputError([
    {
      path: '',
      message: `${name} is larger than the ${formatBytes(SCENARIO_LIMITS.bytes)} that a scenario may have.`,
    },
  ]);
}

/** Down to the keyframes and shapes, which is as deep as objects go outside `parameters`. */
function withoutComments(value: unknown, depth = 3): unknown {
  if (depth === 0) return value;
  if (Array.isArray(value)) return value.map((item) => withoutComments(item, depth - 1));
  if (!isPlainObject(value)) return value;
  const kept = omitBy(value, (item, key) => item === null || String(key).endsWith('_comment'));
  return mapValues(kept, (item) => withoutComments(item, depth - 1));
}

/** What can be checked without the machine. Throws an `InputError` that names each field at fault. */
export function readScenario(raw: unknown): Scenario {
  const findings = new Findings();
  const refuse = (path: string, problem: string | false): void =>
    void (problem && findings.refuse(path, `${path} ${problem}`));
  const file = parseOrRefuse(ScenarioFile, withoutComments(raw), findings);
  refuse(
    'shapes',
    Object.keys(file.shapes).length > SCENARIO_LIMITS.shapes &&
      `must number at most ${SCENARIO_LIMITS.shapes}`,
  );
  const shapes = mapValues(file.shapes, (shape, name) =>
    parseOrRefuse<ScenarioShape>(
      'outline' in shape ? OutlineShape : ParametricShape,
      shape,
      findings,
      `shapes.${name}`,
    ),
  );
  const { keyframes } = file;
  refuse('keyframes', keyframes.length < 2 && 'must number at least 2');
  findings.throwIfRefused();
  for (const key of ['ip', 'shape'] as const)
    refuse(`keyframes[0].${key}`, keyframes[0][key] === undefined && 'must be provided');
  keyframes.forEach(({ time, ip, shape }, i) => {
    refuse(
      `keyframes[${i}].time`,
      i > 0 && time <= keyframes[i - 1].time && `must be later than ${keyframes[i - 1].time} s`,
    );
    refuse(`keyframes[${i}].ip`, ip! * keyframes[0].ip! < 0 && "must have the first keyframe's sign");
    refuse(
      `keyframes[${i}].shape`,
      shape !== undefined &&
        !Object.hasOwn(shapes, shape) &&
        `names ${quote(shape)}, which is none of the shapes`,
    );
  });
  for (const key of Object.keys(file.parameters ?? {}))
    refuse(`parameters.${key}`, DESIGNED_KEYS.includes(key) && 'is set by the designer');
  findings.throwIfRefused();
  return { ...file, shapes };
}

function shapeProblem(shape: ScenarioShape, machine: Machine): string | undefined {
  const outline = outlineOf(shape);
  const { z, minorRadius, halfHeight } = extentOf(outline);
  const { r_min, r_max } = machine.domain;
  const beyond = (point: Point): number =>
    isInsideLimiter(machine, ...point) ? 0 : distanceToCurve(point, machine.limiter);
  const place = ([r, height]: Point): string => `R = ${r.toFixed(3)} m, Z = ${height.toFixed(3)} m`;
  if (outline.length < 6 || Math.min(minorRadius, halfHeight) < (r_max - r_min) / 16)
    return "is too small for the machine's grid";
  const stray = [...outline, ...shape.x_points, ...(shape.strike_points ?? [])].find(
    (point) => beyond(point) > OVERLAP * minorRadius,
  );
  if (stray) return `lies ${quantity(beyond(stray), 'm', 2)} outside the limiter at ${place(stray)}`;
  const far = shape.x_points.find((point) => distanceToCurve(point, outline) > 0.6 * minorRadius);
  if (far) return `has an X-point far from its outline, at ${place(far)}`;
  if (shape.x_points.length === 2 && shape.x_points[0][1] > z === shape.x_points[1][1] > z)
    return 'must have one X-point above its middle and one below';
  return shape.strike_points?.length && shape.x_points.length === 0
    ? 'has strike points but no X-point'
    : undefined;
}

/** Throws an `InputError` for what does not fit the machine. */
export function checkScenario(scenario: Scenario, machine: Machine): void {
  const findings = new Findings();
  for (const key of ['limits', 'locked', 'first_currents'] as const) {
    for (const [name, value] of Object.entries(scenario[key] ?? {})) {
      const coil = machine.coils.find((each) => each.name === name);
      const [least, most] = rangeOf(scenario.limits[name]?.current ?? coil?.supply?.current);
      if (!coil) findings.refuse(key, `${key} names ${quote(name)}, which is no coil of ${machine.name}`);
      else if (typeof value === 'number' && (value < least || value > most))
        findings.refuse(
          `${key}.${name}`,
          `${key}.${name} must be within the coil's limits, from ${least} to ${most} A`,
        );
    }
  }
  for (const key of ['radial_coils', 'vertical_coils'] as const) {
    const isFree = (name: string): boolean =>
      machine.coils.some((coil) => coil.name === name) && !Object.hasOwn(scenario.locked ?? {}, name);
    const name = scenario[key]?.find((each) => !isFree(each));
    if (name !== undefined)
      findings.refuse(key, `${key} names ${quote(name)}, which is no free coil of ${machine.name}`);
  }
  for (const [name, shape] of Object.entries(scenario.shapes)) {
    const problem =
      scenario.keyframes.some((keyframe) => keyframe.shape === name) && shapeProblem(shape, machine);
    if (problem) findings.refuse(`shapes.${name}`, `shapes.${name} ${problem}`);
  }
  findings.throwIfRefused();
}
