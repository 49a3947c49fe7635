// A large plot's data, drawn straight to the screen by deck.gl. That spares reading the lines back from the
// GPU, and lets the picture follow a pan or a zoom at once, while the worker is still contouring the new view.
import { BitmapLayer, Deck, OrthographicView, ScatterplotLayer, type Layer } from 'deck.gl';
import { joinLines } from '../model/geometry/polylines';
import type { PlotArea, PlotView, Surface } from './description';
import type { Dots } from './marks';
import type { DrawnLayers } from './renderer';
import { scalesOf } from './scale';
import { BLANK } from './sectionLayers';
import { StripLayer } from './stripLayer';

export interface StageListeners {
  /** Its shaders are compiled. */
  onReady(): void;
  /** Its context was lost, or it cannot draw. */
  onBroken(): void;
}

type Content = Omit<DrawnLayers, 'bitmap'>;

const INVISIBLE = { colour: [0, 0, 0], opacity: 0 } as const;
/** Drivers finish compiling a shader at its first draw, so each kind of layer starts by drawing something. */
const WARM_UP: Content = {
  area: { left: 0, top: 0, width: 8, height: 8, x: [0, 1], y: [0, 1] },
  ground: BLANK,
  lines: [
    { kind: 'stroke', lines: joinLines([[0, 0, 8, 8]]), width: 1, ...INVISIBLE },
    { kind: 'dots', points: Float32Array.of(4, 4), size: 1, ...INVISIBLE },
  ],
};

export class Stage {
  private readonly deck: Deck<OrthographicView>;
  private readonly alive = new AbortController();
  private content = WARM_UP;
  /** Pictures that are no longer needed once the next has been drawn. */
  private spent: ImageBitmap[] = [];

  constructor(container: HTMLDivElement, { onReady, onBroken }: StageListeners) {
    container.addEventListener('webglcontextlost', onBroken, { capture: true, signal: this.alive.signal });
    this.deck = new Deck({
      parent: container,
      ...this.camera(null),
      layers: layersOf(WARM_UP),
      deviceProps: { webgl: { antialias: false, depth: false } },
      parameters: { depthCompare: 'always' },
      onAfterRender: () => {
        if (this.content === WARM_UP) onReady();
        for (const bitmap of this.spent.splice(0)) bitmap.close();
      },
      onError: onBroken,
    });
  }

  show(content: Content, { width, height, pixelRatio }: Surface): void {
    const { ground } = this.content;
    if (ground && ground !== BLANK) this.spent.push(ground);
    this.content = content;
    this.deck.setProps({
      width,
      height,
      useDevicePixels: pixelRatio,
      layers: layersOf(content),
      ...this.camera(null),
    });
  }

  /** Moves and scales what is shown to fit a view that has equal scales. */
  follow(view: PlotView | null): void {
    this.deck.setProps(this.camera(view));
  }

  dispose(): void {
    this.alive.abort();
    const canvas = this.deck.getCanvas();
    this.deck.finalize();
    // A context that is only dropped counts against the browser's sixteen until it is collected.
    canvas?.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
    canvas?.remove();
  }

  private camera(view: PlotView | null): {
    views: OrthographicView;
    viewState: { target: [number, number, number]; zoom: number };
  } {
    const { area } = this.content;
    const scales = scalesOf(area);
    const [left, right] = (view?.x ?? area.x).map(scales.x.toPixel);
    const [bottom, top] = (view?.y ?? area.y).map(scales.y.toPixel);
    return {
      views: new OrthographicView({ x: area.left, y: area.top, width: area.width, height: area.height }),
      viewState: {
        target: [(left + right) / 2, (top + bottom) / 2, 0],
        zoom: Math.log2(Math.min(area.width / (right - left), area.height / (bottom - top))),
      },
    };
  }
}

function layersOf({ area, ground, lines }: Content): Layer[] {
  return [
    new BitmapLayer({
      id: 'ground',
      image: ground ?? BLANK,
      bounds: boundsOf(area),
      visible: ground !== null,
    }),
    new StripLayer({ id: 'strokes', strokes: lines.filter((mark) => mark.kind === 'stroke') }),
    dotLayer(lines.filter((mark) => mark.kind === 'dots')),
  ];
}

function boundsOf({ left, top, width, height }: PlotArea): [number, number, number, number] {
  return [left, top + height, left + width, top];
}

function dotLayer(marks: Dots[]): Layer {
  const length = marks.reduce((sum, { points }) => sum + points.length / 2, 0);
  const [positions, radii, colours] = [
    new Float32Array(3 * length),
    new Float32Array(length),
    new Uint8Array(4 * length),
  ];
  let dot = 0;
  for (const { points, size, colour, opacity = 1 } of marks) {
    const rgba = [...colour, 255 * opacity];
    for (let i = 0; i < points.length; i += 2, dot++) {
      positions[3 * dot] = points[i];
      positions[3 * dot + 1] = points[i + 1];
      radii[dot] = size / 2;
      colours.set(rgba, 4 * dot);
    }
  }
  const attributes = {
    getPosition: { value: positions, size: 3 },
    getRadius: { value: radii, size: 1 },
    getFillColor: { value: colours, size: 4, normalized: true },
  };
  return new ScatterplotLayer({ id: 'dots', data: { length, attributes }, radiusUnits: 'pixels' });
}
