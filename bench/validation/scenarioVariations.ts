// The example scenarios with other currents, timings, shapes and heating.
import { mapValues } from 'es-toolkit';
import { extentOf, outlineOf, readScenario, type Scenario } from '../../src/formats/scenario';
import type { Point } from '../../src/model/geometry/curves';
import { rounded } from '../../src/model/text/digits';
import { EXAMPLE_SCENARIOS, loadExampleScenario } from '../../src/twins/scenarios';
import { seededRandom } from '../../src/model/random';

/**
 * The current changes by up to 15 % and may be reversed, the length by 40 %, the heating by 50 % and the density by
 * 25 %. A diverted shape shrinks by up to 8 %, leans and shifts, and DIII-D's may be turned upside down.
 */
export async function variedScenario(seed: number): Promise<Scenario> {
  const random = seededRandom(seed);
  const scenario = readScenario(
    await loadExampleScenario(EXAMPLE_SCENARIOS[seed % EXAMPLE_SCENARIOS.length].key),
  );
  const [current, length, heating, density] = [0.15, 0.4, 0.5, 0.25].map((size) =>
    rounded(1 + size * random(), 2),
  );
  const [sign, mirror] = [random() > 0.5 ? -1 : 1, random() > 0.3 && scenario.twin === 'd3d2024' ? -1 : 1];
  const [width, height, lean, shift] = [
    0.96 + 0.03 * random(),
    0.96 + 0.04 * random(),
    0.04 * random(),
    0.01 * random(),
  ];
  const shapes = mapValues(scenario.shapes, (shape) => {
    const outline = outlineOf(shape);
    const { r, z, minorRadius: a, halfHeight } = extentOf(outline);
    const moved = ([R, Z]: Point): [number, number] =>
      shape.x_points.length === 0
        ? [R, mirror * Z]
        : [
            r + width * (R - r) + a * (shift + lean * ((Z - z) / halfHeight) ** 2),
            mirror * (z + height * (Z - z)),
          ];
    return { outline: outline.map(moved), x_points: shape.x_points.map(moved) };
  });
  const heated = (heater?: number[]): number[] | undefined => heater?.with(0, heating * heater[0]);
  const keyframes = scenario.keyframes.map(({ time, ip, shape, ne_avg, ech1, inj1 }) => ({
    time: rounded(length * time, 3),
    ip: sign * current * ip!,
    shape,
    ne_avg: density * ne_avg!,
    ech1: heated(ech1),
    inj1: heated(inj1),
  }));
  return JSON.parse(JSON.stringify({ ...scenario, shapes, keyframes }));
}
