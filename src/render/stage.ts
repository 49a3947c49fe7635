// A large plot's data, drawn straight to the screen by deck.gl, whose picture follows a pan or a zoom at once.
import { BitmapLayer, OrthographicView, ScatterplotLayer, type DeckProps, type Layer } from 'deck.gl';
import { isEqual } from 'es-toolkit';
import { joinLines } from '../model/geometry/polylines';
import { openDeck, type FlatDeck } from './deck';
import type { PlotArea, PlotView, Surface } from './description';
import { MAP_SHADER, mapShading } from './mapShader';
import { NO_MAP, type Dots, type ShadedMap } from './marks';
import type { Layers } from './renderer';
import { scalesOf } from './scale';
import { ShaderLayer } from './shaderLayer';
import { StripLayer } from './stripLayer';

export interface StageListeners {
  /** Its shaders are compiled. */
  onReady(): void;
  /** Its context was lost, or it cannot draw. */
  onBroken(): void;
}

type Content = Layers & { area: PlotArea };

/** A bitmap like the real ones, so that uploading it warms the same path. */
const BLANK = new OffscreenCanvas(256, 256).getContext('2d')!.canvas.transferToImageBitmap();
/** As a canvas's picture is. luma.gl sets the factors only together with an operation. */
const PREMULTIPLIED = {
  blendColorOperation: 'add',
  blendColorSrcFactor: 'one',
  blendColorDstFactor: 'one-minus-src-alpha',
  blendAlphaSrcFactor: 'one',
  blendAlphaDstFactor: 'one-minus-src-alpha',
} as const;
/** A layer whose data stay the same object costs nothing to update, and keeps its shader. */
const NO_DOTS: never[] = [];
const INVISIBLE = { colour: [0, 0, 0], opacity: 0 } as const;
/** Drivers finish compiling a shader at its first draw, so each kind of layer starts by drawing something. */
const WARM_UP: Content = {
  area: { left: 0, top: 0, width: 8, height: 8, x: [0, 1], y: [0, 1] },
  bands: [NO_MAP],
  polygons: BLANK,
  isolines: [],
  lines: [
    { kind: 'stroke', lines: joinLines([[0, 0, 8, 8]]), width: 1, ...INVISIBLE },
    { kind: 'dots', points: Float32Array.of(4, 4), size: 1, ...INVISIBLE },
  ],
};

export class Stage {
  readonly dispose: () => void;
  private readonly deck: FlatDeck;
  private aimed: DeckProps<OrthographicView> = {};
  private content = WARM_UP;
  /** Pictures that are no longer needed once the next has been drawn. */
  private spent: ImageBitmap[] = [];

  constructor(container: HTMLDivElement, { onReady, onBroken }: StageListeners) {
    const onAfterRender = (): void => {
      if (this.content === WARM_UP) onReady();
      for (const bitmap of this.spent.splice(0)) bitmap.close();
    };
    const props = { ...this.camera(null), layers: layersOf(WARM_UP), onAfterRender };
    ({ deck: this.deck, close: this.dispose } = openDeck(container, props, onBroken));
  }

  /** Null shows nothing. */
  show(given: Content | null, { width, height, pixelRatio }: Surface): void {
    const { area, polygons } = this.content;
    if (polygons && polygons !== BLANK) this.spent.push(polygons);
    const content = (this.content = given ?? { area, bands: [], polygons: null, isolines: [], lines: [] });
    this.deck.setProps({ layers: layersOf(content) });
    this.aim({ width, height, useDevicePixels: pixelRatio, ...this.camera(null) });
  }

  /** Moves and scales what is shown to fit a view that has equal scales. */
  follow(view: PlotView | null): void {
    this.aim({ ...this.aimed, ...this.camera(view) });
  }

  /** deck.gl builds its viewports anew for each new object, which playback does not need. */
  private aim(props: DeckProps<OrthographicView>): void {
    if (!isEqual(props, this.aimed)) this.deck.setProps((this.aimed = props));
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

function layersOf({ area, bands, polygons, isolines, lines }: Content): Layer[] {
  const bounds = boundsOf(area);
  const dots = lines.filter((mark) => mark.kind === 'dots');
  const shaded = (name: string, maps: ShadedMap[]): Layer[] =>
    maps.map(
      (map, i) =>
        new ShaderLayer({ id: `${name}-${i}`, shader: MAP_SHADER, shading: mapShading(map), bounds }),
    );
  return [
    ...shaded('bands', bands),
    new BitmapLayer({
      id: 'polygons',
      image: polygons ?? BLANK,
      bounds,
      visible: polygons !== null,
      parameters: PREMULTIPLIED,
    }),
    ...shaded('isolines', isolines),
    new StripLayer({ id: 'strokes', strokes: lines.filter((mark) => mark.kind === 'stroke') }),
    dots.length > 0 ? dotLayer(dots) : new ScatterplotLayer({ id: 'dots', data: NO_DOTS, visible: false }),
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
