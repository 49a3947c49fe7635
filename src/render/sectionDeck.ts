import { OrthographicView, ScatterplotLayer, SolidPolygonLayer, type Color, type Layer } from 'deck.gl';
import { openDeck } from './deck';
import type { PlotArea } from './description';
import { WASH_SHADER, washShading } from './mapShader';
import {
  FLUX_WASH,
  RING_WIDTH,
  type Marker,
  type SectionMark,
  type SectionPainter,
  type Shape,
} from './sectionMarks';
import { ShaderLayer } from './shaderLayer';
import { StripLayer } from './stripLayer';

// Drivers finish compiling a shader at its first draw, which can take a second. So before there is a plasma,
// its layers already draw something invisible.
const NO_WASH = washShading(new Float32Array(4).fill(NaN), 2, [0, 1], FLUX_WASH);
const NO_MARKERS: Marker[] = [{ position: [0, 0], radius: 1 }];
const CLEAR: Color = [0, 0, 0, 0];

function layerOf(mark: SectionMark): Layer {
  const { id } = mark;
  switch (mark.kind) {
    case 'wash': {
      const { wash, bounds } = mark;
      const shading = wash
        ? washShading(wash.grid.values, wash.grid.x.length, wash.range, FLUX_WASH)
        : NO_WASH;
      return new ShaderLayer({ id, shader: WASH_SHADER, shading, bounds });
    }
    case 'shapes':
      return new SolidPolygonLayer<Shape>({ id, data: mark.shapes, getFillColor: mark.colour });
    case 'strokes':
      return new StripLayer({ id, strokes: mark.strokes });
    case 'markers':
      return new ScatterplotLayer<Marker>({
        id,
        data: mark.markers.length > 0 ? mark.markers : NO_MARKERS,
        stroked: true,
        radiusUnits: 'pixels',
        lineWidthUnits: 'pixels',
        getPosition: ({ position }) => [...position],
        getRadius: ({ radius }) => radius,
        getLineWidth: ({ ring }) => (ring ? RING_WIDTH : 0),
        getLineColor: ({ ring }) => ring ?? CLEAR,
        getFillColor: ({ fill }) => (fill ? [...fill.colour, 255 * (fill.opacity ?? 1)] : CLEAR),
      });
  }
}

/** The cross-section on the GPU. */
export class SectionDeck implements SectionPainter {
  private readonly opened: ReturnType<typeof openDeck>;
  private marks?: readonly SectionMark[];
  private onDrawn?: () => void;

  constructor(parent: HTMLDivElement, onBroken: () => void) {
    this.opened = openDeck(
      parent,
      {
        views: new OrthographicView({ flipY: false }),
        style: { pointerEvents: 'none' },
        onLoad: () => this.opened.deck.getCanvas()?.setAttribute('tabindex', '-1'),
        onAfterRender: () => this.onDrawn?.(),
      },
      onBroken,
    );
  }

  show(
    marks: readonly SectionMark[],
    { width, height, x, y }: PlotArea,
    pixelRatio: number,
    onDrawn: () => void,
  ): void {
    this.opened.deck.setProps({
      width,
      height,
      useDevicePixels: pixelRatio,
      viewState: {
        target: [(x[0] + x[1]) / 2, (y[0] + y[1]) / 2, 0],
        zoom: Math.log2(width / (x[1] - x[0])),
      },
      ...(marks !== this.marks && { layers: marks.map(layerOf) }),
    });
    [this.marks, this.onDrawn] = [marks, onDrawn];
  }

  dispose(): void {
    this.opened.close();
  }
}
