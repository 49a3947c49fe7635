import { Deck, OrthographicView, type PickingInfo } from 'deck.gl';
import type { Point } from '../model/geometry/curves';
import type { Machine } from '../model/machine';
import { colourBarMarks } from './colourBar';
import type { Box, Range, Surface } from './description';
import { axisMarks, screenLook } from './frame';
import { beginPainting, createTextMeasure, paintMarks } from './paint';
import { FLUX_BAR, machineExtent, SECTION_AXES, type SectionPart } from './sectionDescription';
import { machineShapes, sectionLayers, type MachineShapes } from './sectionLayers';
import type { SectionScene } from './sectionScene';

export interface SectionHover {
  /** R and Z [m]. */
  position: Point;
  part: SectionPart | null;
  /** From the top left of the container [px]. */
  pixel: Point;
}

export interface SectionListeners {
  onHover(hover: SectionHover | null): void;
  /** The content is on the canvas. */
  onDrawn(content: SectionContent): void;
  onError(error: Error): void;
  onContextLost(): void;
}

export interface SectionContent extends SectionScene {
  machine: Machine;
  surface: Surface;
}

/** Its zoom counts doublings from the scale that fits the machine, so that it survives a resize. */
interface Camera {
  centre: Point;
  zoom: number;
}

const INSET = { left: 46, right: 46, top: 6, bottom: 22 };
const ZOOM_RANGE: Range = [-1, 7];
const FILL = 0.96;
/** Below the colour bar, for the zoom buttons. */
const BUTTON_ROOM = 102;

/** A machine and its plasma at equal scales in R and Z, with axes, zoom and pan. It fills its container. */
export class Section {
  private readonly axes = document.createElement('canvas');
  private readonly stage = document.createElement('div');
  private readonly textWidth = createTextMeasure();
  private readonly alive = new AbortController();
  private readonly deck: Deck<OrthographicView>;
  private content: SectionContent;
  private shapes: MachineShapes;
  private extent: { r: Range; z: Range };
  /** Null until the user moves it. */
  private camera: Camera | null = null;

  constructor(container: HTMLElement, content: SectionContent, listeners: SectionListeners) {
    this.content = content;
    this.shapes = machineShapes(content.machine);
    this.extent = machineExtent(content.machine);
    this.axes.style.cssText = 'position: absolute; inset: 0; width: 100%; height: 100%';
    this.stage.style.cssText = `position: absolute; inset: ${INSET.top}px ${INSET.right}px ${INSET.bottom}px ${INSET.left}px`;
    container.append(this.axes, this.stage);

    this.deck = new Deck({
      parent: this.stage,
      views: new OrthographicView({ flipY: false }),
      // The arrow keys belong to playback, and a double click resets.
      controller: { keyboard: false, doubleClickZoom: false },
      // Lines and markers soften their own edges, and the layers' order decides what is on top.
      deviceProps: { webgl: { antialias: false, depth: false } },
      parameters: { depthCompare: 'always' },
      pickingRadius: 4,
      getCursor: ({ isDragging }) => (isDragging ? 'grabbing' : 'crosshair'),
      onViewStateChange: ({ viewState: { target = [0, 0], zoomX, zoom } }) =>
        this.moveTo({ centre: [target[0], target[1]], zoom: (zoomX ?? Number(zoom)) - this.fittingZoom() }),
      onHover: (info) => listeners.onHover(toHover(info)),
      onLoad: () => this.deck.getCanvas()?.setAttribute('tabindex', '-1'),
      onAfterRender: () => listeners.onDrawn(this.content),
      onError: listeners.onError,
    });
    this.stage.addEventListener('dblclick', () => this.resetView());
    this.stage.addEventListener('webglcontextlost', listeners.onContextLost, {
      capture: true,
      signal: this.alive.signal,
    });
    this.showLayers();
    this.showView();
  }

  update(content: SectionContent): void {
    const before = this.content;
    this.content = content;
    const isNewMachine = content.machine !== before.machine;
    if (isNewMachine) {
      this.shapes = machineShapes(content.machine);
      this.extent = machineExtent(content.machine);
      this.camera = null;
    }
    this.showLayers();
    if (isNewMachine || content.surface !== before.surface || hasBar(content) !== hasBar(before))
      this.showView();
  }

  zoomBy(doublings: number): void {
    const { centre, zoom } = this.currentCamera();
    this.moveTo({ centre, zoom: Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], zoom + doublings)) });
  }

  /** Moves the view to the right and up [px]. */
  panBy(right: number, up: number): void {
    const { centre, zoom } = this.currentCamera();
    const pixelsPerMetre = 2 ** (zoom + this.fittingZoom());
    this.moveTo({ centre: [centre[0] + right / pixelsPerMetre, centre[1] + up / pixelsPerMetre], zoom });
  }

  resetView(): void {
    this.moveTo(null);
  }

  dispose(): void {
    this.alive.abort();
    this.deck.finalize();
    this.axes.remove();
    this.stage.remove();
  }

  private moveTo(camera: Camera | null): void {
    this.camera = camera;
    this.showView();
  }

  private currentCamera(): Camera {
    const { r, z } = this.extent;
    return this.camera ?? { centre: [(r[0] + r[1]) / 2, (z[0] + z[1]) / 2], zoom: 0 };
  }

  private box(): Box {
    const { width, height } = this.content.surface;
    return {
      left: INSET.left,
      top: INSET.top,
      width: Math.max(1, width - INSET.left - INSET.right),
      height: Math.max(1, height - INSET.top - INSET.bottom),
    };
  }

  /** deck.gl's zoom, log₂ of pixels a metre, at which the whole machine shows. */
  private fittingZoom(): number {
    const { width, height } = this.box();
    const { r, z } = this.extent;
    return Math.log2(FILL * Math.min(width / (r[1] - r[0]), height / (z[1] - z[0])));
  }

  private showLayers(): void {
    const { content, shapes } = this;
    this.deck.setProps({ layers: sectionLayers({ ...content, shapes, palette: content.surface.palette }) });
  }

  private showView(): void {
    const { centre, zoom } = this.currentCamera();
    const { surface } = this.content;
    const box = this.box();
    const fit = this.fittingZoom();
    const [minZoom, maxZoom] = ZOOM_RANGE.map((limit) => fit + limit);
    this.deck.setProps({
      width: box.width,
      height: box.height,
      useDevicePixels: surface.pixelRatio,
      viewState: { target: [centre[0], centre[1], 0], zoom: fit + zoom, minZoom, maxZoom },
    });

    const around = (middle: number, pixels: number): Range => {
      const half = pixels / 2 / 2 ** (fit + zoom);
      return [middle - half, middle + half];
    };
    const area = { ...box, x: around(centre[0], box.width), y: around(centre[1], box.height) };
    const context = this.axes.getContext('2d')!;
    beginPainting(context, surface);
    context.clearRect(0, 0, surface.width + 1, surface.height + 1);
    const look = screenLook(surface, this.textWidth, false);
    const room = { ownRow: false, tickRoom: INSET.left - 16, bare: false, end: surface.width };
    paintMarks(context, axisMarks(SECTION_AXES, area, look, room));
    if (!hasBar(this.content)) return;
    const height = Math.max(60, Math.min(240, box.height - BUTTON_ROOM));
    paintMarks(
      context,
      colourBarMarks(FLUX_BAR, { left: box.left + box.width, top: box.top + 6, height }, look),
    );
  }
}

function hasBar({ equilibrium, shown }: SectionContent): boolean {
  return equilibrium !== null && shown.has('field');
}

function toHover({ coordinate, object, x, y }: PickingInfo<{ part: SectionPart }>): SectionHover | null {
  if (!coordinate || x < 0) return null;
  return {
    position: [coordinate[0], coordinate[1]],
    part: object?.part ?? null,
    pixel: [x + INSET.left, y + INSET.top],
  };
}
