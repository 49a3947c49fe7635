import type { ReactElement } from 'react';
import { cssColour, seriesColour } from '../../../render/colours';
import { formatValue } from '../../../render/ticks';
import { usePalette } from './usePalette';

export interface Reading {
  /** May be empty where the card has one series. */
  name: string;
  colour: number;
  value: number | undefined;
}

/** Each series' colour, name and present value. Plain elements, since they change at every frame. */
export function Legend({ readings }: { readings: readonly Reading[] }): ReactElement {
  const palette = usePalette();
  return (
    <div style={{ display: 'flex', gap: 8, flexShrink: 0, fontSize: 12, whiteSpace: 'nowrap' }}>
      {readings.map(({ name, colour, value }) => (
        <span key={name}>
          {name && (
            <span
              style={{
                borderBottom: `2px solid ${cssColour(seriesColour(palette, colour))}`,
                marginRight: 4,
              }}
            >
              {name}
            </span>
          )}
          <data value={value ?? ''}>{formatValue(value)}</data>
        </span>
      ))}
    </div>
  );
}
