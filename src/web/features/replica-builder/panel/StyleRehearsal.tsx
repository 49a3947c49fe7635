import { noop } from 'es-toolkit';
import { memo, useDeferredValue, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { EMPTY_DRAWING, newShape } from '../../../../model/replica/drawing';
import { withFourthCorner } from '../geometry/parallelogram';
import { Inspector } from './Inspector';

const CORNERS = withFourthCorner([
  { x: 100, y: 0 },
  { x: 200, y: 0 },
  { x: 200, y: 100 },
]);
const SAMPLES = {
  ...EMPTY_DRAWING,
  shapes: (['vessel', 'coil', 'passive'] as const).map((element) => newShape(element, CORNERS)),
};

/**
 * Renders the inspector once, outside the page. Chakra adds a control's style rules when it first appears, and
 * the browser then restyles every shape, which would stall the first drag in a large drawing.
 */
export const StyleRehearsal = memo(function StyleRehearsal(): ReactNode {
  const [offstage] = useState(() => document.createElement('div'));
  const isPageShown = useDeferredValue(true, false);
  const inspectors = SAMPLES.shapes.map(({ id }) => (
    <Inspector key={id} drawing={SAMPLES} selectedIds={[id]} problems={[]} onChange={noop} onSelect={noop} />
  ));
  return isPageShown && createPortal(inspectors, offstage);
});
