import { pixelSize, type ImageSettings } from '../graphs/imagePreset';
import { eachLine, type Polylines } from '../model/geometry/polylines';
import { hexColour } from './colours';
import { dashPattern, type Figure, type Ink, type Mark } from './marks';
import { FONTS } from './paint';

const ANCHORS = { left: 'start', center: 'middle', right: 'end' };
/** From the middle of a line of text down to its baseline, in its size. Few editors know `dominant-baseline`. */
const BASELINE = 0.35;

const short = (value: number): number => Math.round(100 * value) / 100;

/** Characters that XML cannot hold, such as a null in a dataset's name, are left out. */
function escaped(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function paint(property: 'fill' | 'stroke', { colour, opacity = 1 }: Ink): string {
  return `${property}="${hexColour(colour)}"${opacity < 1 ? ` ${property}-opacity="${short(opacity)}"` : ''}`;
}

function pathData(lines: Polylines, close = ''): string {
  return eachLine(lines)
    .map((line) => `M${Array.from(line, short).join(' ')}${close}`)
    .join('');
}

function element(mark: Mark): string {
  if (mark.opacity === 0) return '';
  switch (mark.kind) {
    case 'stroke': {
      const dashes = dashPattern(mark).map(short).join(' ');
      const style = `stroke-width="${short(mark.width)}"${dashes && ` stroke-dasharray="${dashes}"`}`;
      const data = pathData(mark.lines);
      return data && `<path d="${data}" fill="none" ${paint('stroke', mark)} ${style}/>`;
    }
    case 'fill': {
      const data = pathData(mark.rings, 'Z');
      const outline = mark.outline
        ? ` ${paint('stroke', mark.outline)} stroke-width="${short(mark.outline.width)}"`
        : '';
      return data && `<path d="${data}" ${paint('fill', mark)}${outline}/>`;
    }
    case 'dots': {
      const { points, size } = mark;
      const circle = (_: unknown, i: number): string =>
        `<circle cx="${short(points[2 * i])}" cy="${short(points[2 * i + 1])}" r="${short(size / 2)}"/>`;
      return `<g ${paint('fill', mark)}>${Array.from({ length: points.length / 2 }, circle).join('')}</g>`;
    }
    case 'label': {
      const { text, x, y, size, align, turned } = mark;
      const turn = turned ? ` transform="rotate(-90 ${short(x)} ${short(y)})"` : '';
      const place = `x="${short(x)}" y="${short(y + BASELINE * size)}"${turn}`;
      return (
        text &&
        `<text ${place} font-size="${size}" text-anchor="${ANCHORS[align]}" ${paint('fill', mark)}>${escaped(text)}</text>`
      );
    }
  }
}

/** Paths, circles and text only, so that a vector editor can change any of it. */
export function toSvg({ area, frame, fills, lines }: Figure, settings: ImageSettings): string {
  const [width, height] = pixelSize(settings);
  const box = `x="${short(area.left)}" y="${short(area.top)}" width="${short(area.width)}" height="${short(area.height)}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${settings.width} ${settings.height}" font-family="${FONTS}" stroke-linejoin="round">`,
    `<defs><clipPath id="area"><rect ${box}/></clipPath></defs>`,
    '<g id="frame">',
    ...frame.map(element),
    '</g>',
    '<g id="data" clip-path="url(#area)">',
    ...[...fills, ...lines].map(element),
    '</g>',
    '</svg>\n',
  ]
    .filter(Boolean)
    .join('\n');
}
