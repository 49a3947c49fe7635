import { extent, nice, ticks } from 'd3-array';
import type { Plot } from './check';

const [WIDTH, HEIGHT] = [440, 300];
const MARGIN = { left: 58, right: 16, top: 30, bottom: 44 };
const COLOURS = ['#2563eb', '#ea580c', '#059669', '#9333ea'];

function axis(values: number[], from: number, to: number): { marks: number[]; at(value: number): string } {
  const [low, high] = nice(...(extent(values) as [number, number]), 5);
  return {
    marks: ticks(low, high, 5),
    at: (value) => (from + ((to - from) * (value - low)) / (high - low)).toFixed(1),
  };
}

/** A small line plot for the docs, on white so that it reads in either colour mode. */
export function svgPlot({ title, xLabel, yLabel, series }: Plot): string {
  const [left, right, top, bottom] = [MARGIN.left, WIDTH - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  const x = axis(
    series.flatMap((one) => one.x),
    left,
    right,
  );
  const y = axis(
    series.flatMap((one) => one.y),
    bottom,
    top,
  );
  const rises = series[0].y.at(-1)! > series[0].y[0];
  const drawn = series.map((one, i) => {
    const colour = COLOURS[i % COLOURS.length];
    const marks = one.points
      ? one.x
          .map(
            (value, k) =>
              `<circle cx="${x.at(value)}" cy="${y.at(one.y[k])}" r="2.2" fill="none" stroke="${colour}"/>`,
          )
          .join('')
      : `<polyline fill="none" stroke="${colour}" stroke-width="1.5" points="${one.x.map((value, k) => `${x.at(value)},${y.at(one.y[k])}`).join(' ')}"/>`;
    const place = rises ? `x="${left + 8}"` : `x="${right - 8}" text-anchor="end"`;
    return `${marks}<text ${place} y="${top + 16 + 15 * i}" fill="${colour}">${one.points ? '○' : '—'} ${one.label}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${left}" y="18" font-weight="bold">${title}</text>`,
    ...x.marks.map(
      (mark) =>
        `<path d="M${x.at(mark)} ${top}V${bottom}" stroke="#e5e7eb"/><text x="${x.at(mark)}" y="${bottom + 16}" text-anchor="middle">${mark}</text>`,
    ),
    ...y.marks.map(
      (mark) =>
        `<path d="M${left} ${y.at(mark)}H${right}" stroke="#e5e7eb"/><text x="${left - 6}" y="${y.at(mark)}" dy="4" text-anchor="end">${mark}</text>`,
    ),
    `<text x="${(left + right) / 2}" y="${HEIGHT - 8}" text-anchor="middle">${xLabel}</text>`,
    `<text transform="translate(14 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${yLabel}</text>`,
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
