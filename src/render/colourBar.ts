// An upright bar, low at the bottom, with its ticks to the right. A short label stands above, a long one beside.
import type { ColourScale } from './colourScale';
import type { Box } from './description';
import { boxFill, fitText, type Label, type Look, type Mark } from './marks';
import { niceTicks, type Tick } from './ticks';

export interface ColourBar extends Omit<ColourScale, 'lines'> {
  label: string;
}

/** In sizes of the text. */
const GAP = 0.8;
const THICKNESS = 0.9;
const LINE = 1.6;

const isShort = ({ label }: ColourBar): boolean => label.length <= 3;

function measure(
  bar: ColourBar,
  height: number,
  look: Look,
): { ticks: Tick[]; ticksEnd: number; headroom: number } {
  const size = look.fontSize;
  const headroom = bar.label && isShort(bar) ? 2 * size : 0;
  const ticks = niceTicks(bar.range, height - headroom, Math.max(4 * size, height / 8));
  // Rounded up to whole digits, so that the plot keeps its size while the ticks change during playback.
  const digits = Math.max(isShort(bar) ? 3 : 5, ...ticks.map(({ label }) => label.length));
  return { ticks, headroom, ticksEnd: size * (GAP + THICKNESS + 0.4 + 0.6 * digits) };
}

export function colourBarWidth(bar: ColourBar, height: number, look: Look): number {
  return measure(bar, height, look).ticksEnd + look.fontSize * (isShort(bar) ? 0.4 : LINE + 0.2);
}

/** To the right of `left`. */
export function colourBarMarks(
  bar: ColourBar,
  { left, top, height }: Omit<Box, 'width'>,
  look: Look,
): Mark[] {
  const size = look.fontSize;
  const { ticks, ticksEnd, headroom } = measure(bar, height, look);
  const [low, high] = bar.range;
  const bottom = top + height;
  const yAt = (fraction: number): number => bottom - Math.min(1, Math.max(0, fraction)) * (height - headroom);
  const start = Math.round(left + GAP * size);
  const width = Math.round(THICKNESS * size);
  // Each band reaches to the top, under those after it, so that no seam shows between them.
  const bands = [low, ...bar.levels].map((level, i) =>
    boxFill(
      { left: start, top: yAt(1), width, height: yAt((level - low) / (high - low)) - yAt(1) },
      { colour: bar.bands[i] },
    ),
  );
  const label = (text: string, x: number, y: number): Label => ({
    kind: 'label',
    text,
    x,
    y,
    size,
    align: 'left',
    ...look.text,
  });
  return [
    ...bands,
    ...ticks.map((tick) => label(tick.label, start + width + 0.4 * size, yAt(tick.fraction))),
    isShort(bar)
      ? label(bar.label, start, top + 0.7 * size)
      : {
          ...label(
            fitText(bar.label, size, height, look),
            left + ticksEnd + (LINE * size) / 2,
            top + height / 2,
          ),
          align: 'center',
          turned: true,
        },
  ];
}
