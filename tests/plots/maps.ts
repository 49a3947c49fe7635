// Functions that run in the gallery's page.
declare const axis: (first: number, last: number, count: number) => Float64Array;
declare const sample: (x: Float64Array, y: Float64Array, value: (x: number, y: number) => number) => object;
declare const window: any;

/** Maps that a shader could get wrong, each as a card's props. */
export function defineMaps() {
  const even = (count: number) => axis(-1, 1, count);
  const peak = (x: number, y: number) =>
    Math.exp(-3 * (x * x + y * y)) + 0.1 * Math.sin(5 * x) * Math.cos(4 * y);
  const card = (fields: object[], plot = {}, view?: object) => ({
    plot: { x: {}, y: {}, series: [], fields, ...plot },
    view,
  });
  const filled = (grid: object, rest = {}) => ({ grid, style: 'filled', ...rest });
  const holed = (x: number, y: number) =>
    Math.hypot(x - 0.4, y - 0.3) < 0.2
      ? NaN
      : x < -0.7 && y < -0.5
        ? -Infinity
        : x > 0.8 && y > 0.8
          ? Infinity
          : peak(x, y);
  // Closest in the middle, and out of order.
  const shuffled = even(90).map((_, i, all) => Math.sinh(2 * all[(37 * i) % 90]) / Math.sinh(2));
  window.maps = {
    smooth: () => card([filled(sample(even(1025), even(1025), peak))]),
    gaps: () => card([filled(sample(shuffled, axis(1, -1, 70), holed))]),
    overlaid() {
      const [first, second] = [0, 0.15].map((shift) =>
        sample(even(65), even(65), (x, y) => peak(x - shift, y)),
      );
      const series = [
        { x: [0.3, 0.8, 0.8, 0.3], y: [-0.2, -0.2, 0.2, 0.2], fill: true, line: false, colour: 1 },
        { x: [-1, 1], y: [-0.5, 0.7], colour: 0, width: 3 },
      ];
      return card(
        [
          filled(first),
          { grid: second, style: 'single-color', colour: 2, opacity: 0.8 },
          { grid: first, style: 'single-color', colour: [255, 255, 255], levels: [0.42], width: 4 },
          { grid: first, style: 'single-color', colour: 1, levels: [0.8], width: 2, dash: 'dash' },
        ],
        { series },
      );
    },
    // A density, with nothing outside the plasma and a level at exactly that.
    plateau: () =>
      card([
        {
          grid: sample(even(129), even(129), (x, y) => 1e20 * Math.max(0, 1 - 2 * (x * x + y * y))),
          style: 'contour',
          levels: [0, 2e19, 4e19, 6e19, 8e19],
          width: 2,
        },
      ]),
    tiny: () =>
      card([
        filled(
          sample(even(65), even(65), (x, y) => -1e-30 * peak(x, y)),
          { colourMap: 'diverging' },
        ),
      ]),
    offset: () => card([filled(sample(even(65), even(65), (x, y) => 1000 + peak(x, y)))]),
    logarithmic: () =>
      card(
        [
          filled(
            sample(
              axis(-3, 3, 80).map((x) => 10 ** x),
              even(50),
              (x, y) => peak(Math.log10(x) / 3, y),
            ),
          ),
        ],
        {
          x: { log: true },
        },
      ),
    // A time of day, beside the grid's end.
    zoomed: () =>
      card(
        [
          filled(
            sample(
              even(200).map((x) => 1.7e9 + x),
              even(200),
              (x, y) => peak(x - 1.7e9, y),
            ),
          ),
        ],
        {},
        {
          x: [1.7e9 + 0.1, 1.7e9 + 1.2],
          y: [-0.3, 0.3],
        },
      ),
    wider_than_a_texture: () => card([filled(sample(even(40_000), even(40), peak))]),
    noise: () =>
      card([
        filled(
          sample(even(250), even(250), (x, y) =>
            x < -0.5 && y > 0.5 ? NaN : Math.sin(9e5 * x * x + 7e5 * y ** 3),
          ),
        ),
      ]),
  };
}

/** Counts the calls that bring pixels back from WebGL, to an array or to a canvas in main memory. */
export function countReadings() {
  const scope = Object.assign(self, { readings: 0 });
  const spy = (prototype: any, method: string, counts: (target: any, first: any) => boolean) => {
    const original = prototype[method];
    prototype[method] = function (...args: unknown[]) {
      if (counts(this, args[0])) scope.readings++;
      return original.apply(this, args);
    };
  };
  const ofWebGl = new WeakSet();
  const painter = OffscreenCanvasRenderingContext2D.prototype;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    spy(prototype, 'readPixels', () => true);
    spy(prototype, 'clear', ({ canvas }) => !ofWebGl.add(canvas));
  }
  // The page itself decodes the screenshots so.
  spy(painter, 'getImageData', () => !('document' in self));
  spy(
    painter,
    'drawImage',
    (context, image) =>
      context.getContextAttributes().willReadFrequently &&
      (image instanceof ImageBitmap || ofWebGl.has(image)),
  );
}
