// Everything round a plot's data: where the area lies, its grid, its axes and its colour bar.
import { joinLines } from '../model/geometry/polylines';
import { colourBarMarks, colourBarWidth, type ColourBar } from './colourBar';
import type {
  AxisDescription,
  Box,
  PlotArea,
  PlotDescription,
  PlotView,
  Range,
  Surface,
} from './description';
import { fitText, type Label, type Look, type Mark } from './marks';
import { isUsableRange } from './scale';
import { logTicks, niceTicks, type Tick } from './ticks';

type Axes = Pick<PlotDescription, 'x' | 'y'>;

export interface FramePlan extends Axes {
  ranges: Required<PlotView>;
  /** How equal scales are reached, if they are wanted. */
  equalise: 'shrink-area' | 'widen-ranges' | null;
  /** Without data, numbers on the axes would mean nothing. */
  isEmpty: boolean;
  bar: ColourBar | null;
}

/** Lengths below are for text of this size, and grow with it. */
const FONT_SIZE = 10.5;
const INSET = { left: 44, right: 12, top: 6, bottom: 20, label: 16 };
const TICK_SPACING = { x: 56, y: 22 };
const LABEL_GAP = 6;

export function screenLook(
  { palette, pixelRatio }: Surface,
  textWidth: Look['textWidth'],
  grid: boolean,
): Look {
  return {
    palette,
    pixelRatio,
    fontSize: FONT_SIZE,
    text: { colour: palette.mutedText },
    grid: { colour: palette.grid, vertical: grid, horizontal: grid },
    compact: true,
    textWidth,
  };
}

function ticksOf(
  { scale = 1, log }: AxisDescription,
  [low, high]: Range,
  pixels: number,
  spacing: number,
): Tick[] {
  return (log ? logTicks : niceTicks)([low * scale, high * scale], pixels, spacing);
}

function widest(ticks: Tick[], look: Look): number {
  return Math.max(0, ...ticks.map(({ label }) => look.textWidth(label, look.fontSize)));
}

function yTicks({ y }: Axes, area: PlotArea, look: Look): Tick[] {
  return ticksOf(
    y,
    area.y,
    area.height,
    Math.max((TICK_SPACING.y * look.fontSize) / FONT_SIZE, area.height / 7),
  );
}

function xTicks({ x }: Axes, area: PlotArea, look: Look): Tick[] {
  const spacing = Math.max((TICK_SPACING.x * look.fontSize) / FONT_SIZE, area.width / 12);
  const ticks = ticksOf(x, area.x, area.width, spacing);
  // Round steps can be a third shorter than asked for.
  const needed = 1.5 * (widest(ticks, look) + LABEL_GAP);
  return needed > spacing ? ticksOf(x, area.x, area.width, needed) : ticks;
}

export function layOutFrame(plan: FramePlan, box: Box, look: Look): { area: PlotArea; marks: Mark[] } {
  const unit = look.fontSize / FONT_SIZE;
  const { x, y, bar } = plan;
  const ownRow =
    Boolean(x.label) &&
    (!look.compact || plan.equalise !== null || look.textWidth(x.label!, look.fontSize) > box.width / 5);
  const top = box.top + unit * INSET.top;
  const height = Math.max(1, box.height - unit * (INSET.top + INSET.bottom + (ownRow ? INSET.label : 0)));
  const right = box.left + box.width - (bar ? colourBarWidth(bar, height, look) : unit * INSET.right);
  const snap = (length: number): number => Math.round(length * look.pixelRatio) / look.pixelRatio;

  let area: PlotArea = { ...box, height, ...plan.ranges, logX: x.log, logY: y.log };
  let tickRoom = 0;
  // Equal scales change the y axis's labels, whose width changes the scales.
  for (let pass = plan.equalise ? 2 : 1; pass > 0; pass--) {
    tickRoom = Math.max(look.compact ? INSET.left : 0, widest(yTicks(plan, area, look), look) + 10 * unit);
    const left = box.left + tickRoom + (y.label ? unit * INSET.label : 0);
    const room = {
      left: snap(left),
      top: snap(top),
      width: Math.max(1, snap(right - left)),
      height: Math.max(1, snap(height)),
    };
    area = equalised({ ...area, ...room, ...plan.ranges }, plan, snap);
  }

  const marks = axisMarks(plan, area, look, {
    ownRow,
    tickRoom,
    bare: plan.isEmpty,
    end: box.left + box.width,
  });
  if (bar) marks.push(...colourBarMarks(bar, { ...area, left: area.left + area.width }, look));
  return { area, marks };
}

function equalised(
  area: PlotArea,
  { equalise, x, y }: FramePlan,
  snap: (length: number) => number,
): PlotArea {
  if (!equalise) return area;
  const [xUnit, yUnit] = [x.scale ?? 1, y.scale ?? 1];
  const [xSpan, ySpan] = [xUnit * (area.x[1] - area.x[0]), yUnit * (area.y[1] - area.y[0])];
  const pixels = Math.min(area.width / xSpan, area.height / ySpan);
  const shrunk = (length: number, span: number): number =>
    equalise === 'shrink-area' ? Math.min(length, snap(Math.max(span * pixels, 100))) : length;
  const [width, height] = [shrunk(area.width, xSpan), shrunk(area.height, ySpan)];
  const about = ([low, high]: Range, span: number): Range => [
    (low + high - span) / 2,
    (low + high + span) / 2,
  ];
  const equal = {
    left: snap(area.left + (area.width - width) / 2),
    top: snap(area.top + (area.height - height) / 2),
    width,
    height,
    x: about(area.x, width / pixels / xUnit),
    y: about(area.y, height / pixels / yUnit),
  };
  return isUsableRange(equal.x) && isUsableRange(equal.y) ? equal : area;
}

interface AxisRoom {
  /** Whether the x label has a row to itself. */
  ownRow: boolean;
  /** Between the y label and the area. */
  tickRoom: number;
  /** Leaves out ticks and grid. */
  bare: boolean;
  /** The right edge, past which no label may reach. */
  end: number;
}

export function axisMarks(
  axes: Axes,
  area: PlotArea,
  look: Look,
  { ownRow, tickRoom, bare, end }: AxisRoom,
): Mark[] {
  const { pixelRatio, fontSize: size, grid } = look;
  const unit = size / FONT_SIZE;
  const width = look.compact ? Math.max(1, Math.floor(pixelRatio)) / pixelRatio : 1;
  const crisp = (position: number): number => Math.round(position * pixelRatio) / pixelRatio + width / 2;
  const [left, right] = [crisp(area.left - width), area.left + area.width];
  const bottom = crisp(area.top + area.height);
  const across = (bare ? [] : xTicks(axes, area, look)).map((tick) => ({
    ...tick,
    at: crisp(area.left + tick.fraction * area.width),
  }));
  const up = (bare ? [] : yTicks(axes, area, look)).map((tick) => ({
    ...tick,
    at: crisp(area.top + (1 - tick.fraction) * area.height),
  }));

  const gridLines = [
    ...(grid.vertical ? across.map(({ at }) => [at, area.top, at, bottom]) : []),
    ...(grid.horizontal ? up.map(({ at }) => [left, at, right, at]) : []),
  ];
  const axisLines = [
    [left, area.top, left, bottom, right, bottom],
    ...across.map(({ at }) => [at, bottom, at, bottom + 3]),
    ...up.map(({ at }) => [left - 3, at, left, at]),
  ];
  const label = (text: string, x: number, y: number, align: Label['align']): Label => ({
    kind: 'label',
    text,
    x,
    y,
    size,
    align,
    ...look.text,
  });

  const row = area.top + area.height + 11 * unit;
  const labels = up.map((tick) => label(tick.label, area.left - LABEL_GAP * unit, tick.at, 'right'));
  if (axes.x.label && ownRow) {
    const text = fitText(axes.x.label, size, area.width + tickRoom, look);
    labels.push(label(text, area.left + area.width / 2, row + INSET.label * unit, 'center'));
  } else if (axes.x.label) {
    labels.push(label(axes.x.label, right, row, 'right'));
    end = right - look.textWidth(axes.x.label, size) - LABEL_GAP;
  }
  // Where the labels crowd, every second or third is kept, rather than whichever happen to fit.
  const pitch = across.length > 1 && !axes.x.log ? across[1].at - across[0].at : Infinity;
  const every = Math.max(1, Math.ceil((widest(across, look) + LABEL_GAP) / pitch));
  let taken = -Infinity;
  for (const tick of across.filter((_, i) => i % every === 0)) {
    const half = look.textWidth(tick.label, size) / 2;
    if (tick.at - half < taken || tick.at + half > end) continue;
    labels.push(label(tick.label, tick.at, row, 'center'));
    taken = tick.at + half + LABEL_GAP / 2;
  }
  if (axes.y.label) {
    const text = fitText(axes.y.label, size, area.height + 2 * INSET.top, look);
    labels.push({
      ...label(text, area.left - tickRoom - 7 * unit, area.top + area.height / 2, 'center'),
      turned: true,
    });
  }
  return [
    {
      kind: 'stroke',
      lines: joinLines(gridLines),
      width,
      colour: grid.colour,
      opacity: grid.opacity,
      dash: grid.dash,
    },
    { kind: 'stroke', lines: joinLines(axisLines), width, colour: look.palette.border },
    ...labels,
  ];
}
