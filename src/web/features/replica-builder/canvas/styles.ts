import type { SystemStyleObject } from '@chakra-ui/react';
import { APPEARANCES } from '../appearance';

const elementStyles = Object.entries(APPEARANCES).map(([element, { colour, fillOpacity, strokeWidth }]) => [
  `& [data-element=${element}]`,
  { color: colour, fillOpacity, strokeWidth: `${strokeWidth}px` },
]);

/** One style sheet for plain SVG elements, of which a drawing has too many to style each. */
export const CANVAS_STYLES: SystemStyleObject = {
  // Inheriting the canvas's cursor would restyle every shape whenever that changes.
  cursor: 'default',
  '& svg': { position: 'absolute', inset: 0, boxSize: 'full', pointerEvents: 'none' },
  '& path': {
    stroke: 'currentColor',
    fill: 'none',
    strokeLinejoin: 'round',
    vectorEffect: 'non-scaling-stroke',
  },
  '& text': {
    fill: 'fg.muted',
    fontSize: '11px',
    stroke: 'bg.panel',
    strokeWidth: '3px',
    strokeLinejoin: 'round',
    paintOrder: 'stroke',
  },
  '& path[data-element]': { fill: 'currentColor' },
  ...Object.fromEntries(elementStyles),
  '& path[data-severity=warning]': { stroke: 'orange.500', strokeDasharray: '3 2' },
  '& path[data-severity=error]': { color: { _light: 'red.600', _dark: 'red.500' }, strokeWidth: '2.5px' },
  '& .minor': { color: 'fg', opacity: 0.05 },
  '& .major': { color: 'fg', opacity: 0.11 },
  '& .axis': { color: 'fg.muted', opacity: 0.7, strokeDasharray: '12 4 2 4' },
  '& .beyond-axis': { fill: 'fg', stroke: 'none', opacity: 0.035 },
  '& .plasma': {
    color: 'pink.500',
    fill: 'currentColor',
    fillOpacity: 0.08,
    strokeWidth: '1.5px',
    strokeDasharray: '6 3',
  },
  '& .halo': { color: 'brand.focusRing', opacity: 0.3, strokeWidth: '7px', strokeLinecap: 'round' },
  '& .hovered': { opacity: 0.18 },
  '& .frame': { color: 'brand.focusRing' },
  '& .handle': { color: 'brand.focusRing', fill: 'bg.panel', strokeWidth: '1.5px' },
  '& .active': { fill: 'currentColor' },
  '& .band': { color: 'brand.focusRing', fill: 'currentColor', fillOpacity: 0.08 },
  '& .dashed': { strokeDasharray: '5 4' },
};
