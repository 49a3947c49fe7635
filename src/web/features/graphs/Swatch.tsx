import type { ReactElement } from 'react';
import { cssColour, seriesColour } from '../../../render/colours';
import { usePalette } from '../plots';

/** A dot in a file's colour. */
export function Swatch({ colour }: { colour: number }): ReactElement {
  const background = cssColour(seriesColour(usePalette(), colour));
  return (
    <span
      style={{ display: 'inline-block', flexShrink: 0, width: 8, height: 8, borderRadius: 4, background }}
    />
  );
}
