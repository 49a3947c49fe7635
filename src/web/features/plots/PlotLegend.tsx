import { Box, chakra } from '@chakra-ui/react';
import { isEqual } from 'es-toolkit';
import { memo, type ReactElement } from 'react';
import { cssColour } from '../../../render/colours';
import type { LegendDescription } from '../../../render/description';
import type { LegendEntry } from '../../../render/legend';
import { dashPattern } from '../../../render/marks';
import { SeriesName } from './SeriesName';

interface PlotLegendProps extends LegendDescription {
  entries: readonly LegendEntry[];
  /** The keys of the entries that the user has switched off. */
  off: readonly string[];
  onChange(off: readonly string[]): void;
}

const ENTRY = {
  display: 'flex',
  alignItems: 'center',
  gap: '1',
  flexShrink: 0,
  maxW: 'min(100%, 18rem)',
  h: '4.5',
  rounded: 'xs',
  cursor: 'pointer',
  focusVisibleRing: 'inside',
  '&[aria-pressed=false]': { color: 'fg.muted', textDecoration: 'line-through' },
} as const;

function Swatch({
  entry: { colour, opacity, dash, isFilled, symbol },
}: {
  entry: LegendEntry;
}): ReactElement {
  const ink = cssColour(colour);
  return (
    <svg
      aria-hidden
      width="18"
      height="10"
      fill="none"
      stroke={ink}
      strokeWidth="2"
      opacity={opacity}
      style={{ flexShrink: 0 }}
    >
      {isFilled && <rect x="2" y="1" width="14" height="8" fill={ink} stroke="none" />}
      {dash && !isFilled && <path d="M0 5h18" strokeDasharray={dashPattern({ dash, width: 1 }).join(' ')} />}
      {symbol === 'cross' && <path d="M6 2l6 6m0-6l-6 6" strokeWidth="1.5" />}
      {symbol && symbol !== 'cross' && (
        <circle cx="9" cy="5" r="3" strokeWidth="1.5" fill={symbol === 'ring' ? 'none' : ink} />
      )}
    </svg>
  );
}

/** Beside the plot rather than on it, so that it hides no data. A click hides an entry, a double click all others. */
export const PlotLegend = memo(function PlotLegend({
  entries,
  position,
  flow,
  off,
  onChange,
}: PlotLegendProps): ReactElement {
  const isRow = flow === 'horizontal';
  return (
    <Box
      role="group"
      aria-label="Legend"
      display="flex"
      flexShrink="0"
      overflowY="auto"
      scrollbarWidth="thin"
      fontSize="11px"
      {...(isRow
        ? { flexWrap: 'wrap', justifyContent: 'flex-end', columnGap: '2.5', px: '3', maxH: '9' }
        : {
            flexDirection: 'column',
            alignSelf: position === 'top-right' ? 'flex-start' : 'flex-end',
            maxW: '35%',
            maxH: 'full',
            pe: '2',
            py: '1',
          })}
    >
      {entries.map((entry) => {
        const { key, name } = entry;
        const isOff = off.includes(key);
        const others = entries.map((each) => each.key).filter((each) => each !== key);
        return (
          <chakra.button
            key={key}
            type="button"
            title={name}
            aria-pressed={!isOff}
            css={ENTRY}
            onClick={() => onChange(isOff ? off.filter((each) => each !== key) : [...off, key])}
            onDoubleClick={() => onChange(!isOff && others.every((each) => off.includes(each)) ? [] : others)}
          >
            <Swatch entry={entry} />
            <SeriesName name={name} />
          </chakra.button>
        );
      })}
    </Box>
  );
}, isEqual);
