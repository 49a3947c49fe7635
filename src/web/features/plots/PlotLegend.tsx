import { Box, chakra } from '@chakra-ui/react';
import { difference, isEqual, union } from 'es-toolkit';
import { memo, useEffect, useRef, useState, type ReactElement, type RefObject } from 'react';
import { cssColour } from '../../../render/colours';
import type { LegendDescription } from '../../../render/description';
import type { LegendEntry } from '../../../render/legend';
import { dashPattern } from '../../../render/marks';
import { SeriesName } from './SeriesName';

interface PlotLegendProps extends LegendDescription {
  entries: readonly LegendEntry[];
  /** The ids of what the user has switched off. */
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
  '&[aria-pressed=mixed]': { color: 'fg.muted', fontStyle: 'italic' },
  '&[aria-pressed=false]': { color: 'fg.muted', textDecoration: 'line-through' },
} as const;

const MORE = {
  ...ENTRY,
  maxW: 'none',
  ms: 'auto',
  color: 'brand.fg',
  fontWeight: 'medium',
  whiteSpace: 'nowrap',
} as const;
const IN_ROWS = { flexWrap: 'wrap', justifyContent: 'flex-end', columnGap: '2.5' } as const;
/** Whole rows: two, or as many as fit in a quarter of the plot. */
const ROWS_HEIGHT = 'max(2.25rem, round(down, 25%, 1.125rem))';
/** Of the plot, that an opened legend may take. */
const OPEN_SHARE = '70%';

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

/** How many of a list's children are scrolled out of its sight. */
function useUnseenCount(list: RefObject<HTMLElement | null>, children: unknown): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const element = list.current!;
    // An IntersectionObserver would do this anew at each frame of a playback.
    const recount = (): void => {
      const { top, bottom } = element.getBoundingClientRect();
      const middles = Array.from(element.children, (child) => {
        const { y, height } = child.getBoundingClientRect();
        return y + height / 2;
      });
      setCount(middles.filter((middle) => middle < top || middle > bottom).length);
    };
    const observer = new ResizeObserver(recount);
    observer.observe(element);
    element.addEventListener('scroll', recount, { passive: true });
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', recount);
    };
  }, [list, children]);
  return count;
}

/** Beside the plot rather than on it, so that it hides no data. A click hides an entry, a double click all others. */
export const PlotLegend = memo(function PlotLegend({
  entries,
  position,
  flow,
  off,
  onChange,
}: PlotLegendProps): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  const unseen = useUnseenCount(list, entries);
  const [isOpen, setIsOpen] = useState(false);
  const isRow = flow === 'horizontal';
  const offIds = new Set(off);

  function showAlone({ ids }: LegendEntry): void {
    const all = entries.flatMap((entry) => entry.ids);
    const isAlone = all.every((id) => offIds.has(id) !== ids.includes(id));
    onChange(isAlone ? difference(off, all) : difference(union(off, all), ids));
  }

  return (
    <Box
      display="flex"
      flexShrink="0"
      fontSize="11px"
      {...(isRow
        ? { gap: '2.5', px: '3', maxH: isOpen ? OPEN_SHARE : ROWS_HEIGHT }
        : {
            flexDirection: 'column',
            alignSelf: position === 'top-right' ? 'flex-start' : 'flex-end',
            maxW: isOpen ? OPEN_SHARE : '35%',
            maxH: 'full',
            pe: '2',
            py: '1',
          })}
    >
      <Box
        ref={list}
        role="group"
        aria-label="Legend"
        display="flex"
        flex="1 1 auto"
        minW="0"
        overflowY="auto"
        scrollbarWidth="thin"
        {...(isRow || isOpen ? IN_ROWS : { flexDirection: 'column' })}
      >
        {entries.map((entry) => {
          const { key, name, ids } = entry;
          const isOn = ids.every((id) => !offIds.has(id));
          return (
            <chakra.button
              key={key}
              type="button"
              title={name}
              aria-pressed={isOn || (ids.some((id) => !offIds.has(id)) && 'mixed')}
              css={ENTRY}
              onClick={() => onChange(isOn ? union(off, ids) : difference(off, ids))}
              onDoubleClick={() => showAlone(entry)}
            >
              <Swatch entry={entry} />
              <SeriesName name={name} />
            </chakra.button>
          );
        })}
      </Box>
      {(unseen > 0 || isOpen) && (
        // Were its width to follow the count, the rows would wrap anew and change the count again.
        <Box flexShrink="0" w={isRow ? '3.5rem' : 'auto'} textAlign="end">
          <chakra.button type="button" aria-expanded={isOpen} css={MORE} onClick={() => setIsOpen(!isOpen)}>
            {isOpen ? 'Fewer' : `${unseen} more`}
          </chakra.button>
          {isOpen && unseen > 0 && <Box color="fg.muted">Scroll for {unseen}</Box>}
        </Box>
      )}
    </Box>
  );
}, isEqual);
