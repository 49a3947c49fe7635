import { clamp } from 'es-toolkit';
import type { Point } from '../model/geometry/curves';
import type { Machine } from '../model/machine';
import { colourBarMarks } from './colourBar';
import type { Box, PlotArea, Range, Surface } from './description';
import { axisMarks, screenLook } from './frame';
import { beginPainting, createTextMeasure, paintMarks } from './paint';
import { scalesOf } from './scale';
import { FLUX_BAR, machineExtent, SECTION_AXES, type SectionPart } from './sectionDescription';
import { followGestures } from './sectionGestures';
import {
  machineShapes,
  partAt,
  sectionMarks,
  type MachineShapes,
  type SectionMark,
  type SectionPainter,
} from './sectionMarks';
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
  private readonly painter: SectionPainter;
  private marks: readonly SectionMark[] = [];
  private content: SectionContent;
  private shapes: MachineShapes;
  private extent: { r: Range; z: Range };
  /** Null until the user moves it. */
  private camera: Camera | null = null;

  constructor(
    container: HTMLElement,
    content: SectionContent,
    newPainter: (parent: HTMLDivElement) => SectionPainter,
    private readonly listeners: SectionListeners,
  ) {
    this.content = content;
    this.shapes = machineShapes(content.machine);
    this.extent = machineExtent(content.machine);
    this.axes.style.cssText = 'position: absolute; inset: 0; width: 100%; height: 100%';
    this.stage.style.cssText = `position: absolute; inset: ${INSET.top}px ${INSET.right}px ${INSET.bottom}px ${INSET.left}px`;
    container.append(this.axes, this.stage);

    this.painter = newPainter(this.stage);
    const inContainer = ([x, y]: Point): Point => [x + INSET.left, y + INSET.top];
    followGestures(this.stage, {
      onMove: (from, to, factor) => this.drag(inContainer(from), inContainer(to), factor),
      onPoint: (pixel) => listeners.onHover(pixel && this.hoverAt(inContainer(pixel))),
      onReset: () => this.resetView(),
    });
    this.marks = sectionMarks(content, this.shapes, content.surface.palette);
    this.paint();
    this.paintAxes();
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
    this.marks = sectionMarks(content, this.shapes, content.surface.palette);
    this.paint();
    if (isNewMachine || content.surface !== before.surface || hasBar(content) !== hasBar(before))
      this.paintAxes();
  }

  zoomBy(doublings: number): void {
    const { centre, zoom } = this.currentCamera();
    this.moveTo({ centre, zoom: clamp(zoom + doublings, ...ZOOM_RANGE) });
  }

  /** Moves the view to the right and up [px]. */
  panBy(right: number, up: number): void {
    const { centre, zoom } = this.currentCamera();
    const pixelsPerMetre = this.pixelsPerMetre();
    this.moveTo({ centre: [centre[0] + right / pixelsPerMetre, centre[1] + up / pixelsPerMetre], zoom });
  }

  resetView(): void {
    this.moveTo(null);
  }

  dispose(): void {
    this.painter.dispose();
    this.axes.remove();
    this.stage.remove();
  }

  private moveTo(camera: Camera | null): void {
    this.camera = camera;
    this.paint();
    this.paintAxes();
  }

  private drag(from: Point, to: Point, factor: number): void {
    const held = this.placeAt(from);
    const { centre, zoom: before } = this.currentCamera();
    const zoom = clamp(before + Math.log2(factor), ...ZOOM_RANGE);
    this.camera = { centre, zoom };
    const reached = this.placeAt(to);
    this.moveTo({ centre: [centre[0] + held[0] - reached[0], centre[1] + held[1] - reached[1]], zoom });
  }

  private placeAt([x, y]: Point): Point {
    const scales = scalesOf(this.area());
    return [scales.x.toValue(x), scales.y.toValue(y)];
  }

  private hoverAt(pixel: Point): SectionHover {
    const position = this.placeAt(pixel);
    return { position, part: partAt(this.marks, position, this.pixelsPerMetre()), pixel };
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

  private pixelsPerMetre(): number {
    const { width, height } = this.box();
    const { r, z } = this.extent;
    return 2 ** this.currentCamera().zoom * FILL * Math.min(width / (r[1] - r[0]), height / (z[1] - z[0]));
  }

  private area(): PlotArea {
    const { centre } = this.currentCamera();
    const box = this.box();
    const around = (middle: number, pixels: number): Range => {
      const half = pixels / 2 / this.pixelsPerMetre();
      return [middle - half, middle + half];
    };
    return { ...box, x: around(centre[0], box.width), y: around(centre[1], box.height) };
  }

  private paint(): void {
    const { content } = this;
    this.painter.show(this.marks, this.area(), content.surface.pixelRatio, () =>
      this.listeners.onDrawn(content),
    );
  }

  private paintAxes(): void {
    const { surface } = this.content;
    const area = this.area();
    const context = this.axes.getContext('2d')!;
    beginPainting(context, surface);
    context.clearRect(0, 0, surface.width + 1, surface.height + 1);
    const look = screenLook(surface, this.textWidth, false);
    const room = { ownRow: false, tickRoom: INSET.left - 16, bare: false, end: surface.width };
    paintMarks(context, axisMarks(SECTION_AXES, area, look, room));
    if (!hasBar(this.content)) return;
    const height = Math.max(60, Math.min(240, area.height - BUTTON_ROOM));
    paintMarks(
      context,
      colourBarMarks(FLUX_BAR, { left: area.left + area.width, top: area.top + 6, height }, look),
    );
  }
}

function hasBar({ equilibrium, shown }: SectionContent): boolean {
  return equilibrium !== null && shown.has('field');
}
