import { Box } from '@chakra-ui/react';
import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { clamp } from 'es-toolkit';
import { ClipboardPaste } from 'lucide-react';
import {
  memo,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
  type RefObject,
} from 'react';
import { GridCell, type CellContent } from './GridCell';
import { GRID_STYLE } from './gridStyle';

export const OVERSCAN_ROWS = 5;
/** How long after its last move a scroll counts as over [ms]. */
export const SCROLL_DEBOUNCE = 200;
const HEAD_HEIGHT = 36;
/** The border, and room for a scroll bar [px]. */
const FRAME = 14;
const PASTE_ICON = <ClipboardPaste size={13} />;

/** Column −1 is the row's lead. */
export interface GridPlace {
  row: number;
  column: number;
}

export interface GridColumn {
  name: string;
  title: string;
  unit: string;
  help: string;
}

interface NumberGridProps {
  label: string;
  rows: number;
  columns: readonly GridColumn[];
  /** [px] It is less tall if its rows need less. */
  sizes: { row: number; column: number; lead: number; height: number };
  /** It is kept in view, and Tab passes along its row only. */
  active: GridPlace;
  leadHead: ReactNode;
  /** What stays at the left of a row. */
  lead(row: number, isTabStop: boolean): ReactNode;
  cell(row: number, column: number): CellContent;
  onActivate(place: GridPlace): void;
  onEdit(row: number, column: number, value: number | string | undefined): void;
  /** Without a text, from the clipboard. */
  onPaste(column: number, text?: string): void;
}

/** The focused cell stays mounted when it is scrolled away, and with it the focus and what was typed. */
const including =
  (index: number) =>
  (range: Range): number[] => {
    const all = defaultRangeExtractor(range);
    return all.includes(index) || index < 0 || index >= range.count
      ? all
      : [...all, index].sort((a, b) => a - b);
  };

function moveFor(
  { key, ctrlKey, metaKey, shiftKey }: KeyboardEvent,
  field: HTMLInputElement,
  page: number,
): [number, number] | undefined {
  // While the caret is inside the text, the sideways arrows are its own.
  const isWhole = field.selectionStart === 0 && field.selectionEnd === field.value.length && !shiftKey;
  const far = ctrlKey || metaKey ? Infinity : 1;
  const moves: Record<string, [number, number] | undefined> = {
    ArrowUp: [-far, 0],
    ArrowDown: [far, 0],
    Enter: [shiftKey ? -1 : 1, 0],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    ArrowLeft: isWhole ? [0, -far] : undefined,
    ArrowRight: isWhole ? [0, far] : undefined,
  };
  return moves[key];
}

interface CellProps extends CellContent, GridPlace {
  /** [px] */
  start: number;
  size: number;
  isTabStop: boolean;
  /** The grid's handlers are new at each render, and must not make a hundred unchanged cells render too. */
  latest: RefObject<NumberGridProps>;
}

const Cell = memo(function Cell({ row, column, start, size, latest, ...content }: CellProps): ReactElement {
  function onFocus(): void {
    const { active, onActivate } = latest.current;
    if (active.row !== row || active.column !== column) onActivate({ row, column });
  }
  return (
    <div role="cell" aria-colindex={column + 2} style={{ left: start, width: size }} onFocus={onFocus}>
      <GridCell
        {...content}
        place={`${row},${column}`}
        onEdit={(value) => latest.current.onEdit(row, column, value)}
        onPaste={(text) => latest.current.onPaste(column, text)}
      />
    </div>
  );
});

/** A table of numbers that mounts only the rows and columns in view. */
export function NumberGrid(props: NumberGridProps): ReactElement {
  const { label, rows, columns, sizes, active, leadHead, lead, cell, onActivate, onPaste } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const wantsFocus = useRef(false);
  const latest = useRef(props);
  useLayoutEffect(() => void (latest.current = props));
  // While each scroll goes further than the window is high, the rows beside it would never be seen.
  const [isJumping, setIsJumping] = useState(false);
  const lastOffset = useRef(0);
  // Without a flush, a jump's new rows are made in one task and painted in another, and neither is long.
  const shared = {
    getScrollElement: () => scroller.current,
    isScrollingResetDelay: SCROLL_DEBOUNCE,
    useFlushSync: false,
  };
  // eslint-disable-next-line react-hooks/incompatible-library -- only its numbers are passed to a memoised child
  const down = useVirtualizer({
    ...shared,
    count: rows,
    estimateSize: () => sizes.row,
    overscan: isJumping ? 0 : OVERSCAN_ROWS,
    onChange({ scrollOffset, isScrolling }) {
      const distance = Math.abs((scrollOffset ?? 0) - lastOffset.current);
      lastOffset.current = scrollOffset ?? 0;
      if (distance > 0 || !isScrolling) setIsJumping(isScrolling && distance > sizes.height);
    },
    paddingStart: HEAD_HEIGHT,
    rangeExtractor: including(active.row),
  });
  const across = useVirtualizer({
    ...shared,
    horizontal: true,
    count: columns.length,
    estimateSize: () => sizes.column,
    overscan: 1,
    paddingStart: sizes.lead,
    rangeExtractor: including(active.column),
  });

  useLayoutEffect(() => {
    const element = scroller.current!;
    const top = active.row * sizes.row;
    element.scrollTop = clamp(element.scrollTop, top + sizes.row + HEAD_HEIGHT - element.clientHeight, top);
  }, [active.row, sizes]);
  useLayoutEffect(() => {
    const element = scroller.current!;
    const left = Math.max(0, active.column) * sizes.column;
    element.scrollLeft = clamp(
      element.scrollLeft,
      left + sizes.column + sizes.lead - element.clientWidth,
      left,
    );
  }, [active.column, sizes]);
  useLayoutEffect(() => {
    const place = `[data-place="${active.row},${active.column}"]`;
    if (wantsFocus.current)
      scroller.current!.querySelector<HTMLElement>(place)?.focus({ preventScroll: true });
    wantsFocus.current = false;
  }, [active.row, active.column]);

  function onKeyDown(event: KeyboardEvent): void {
    const field = event.target;
    if (!(field instanceof HTMLInputElement) || !field.dataset.place) return;
    const move = moveFor(event, field, Math.floor((sizes.height - HEAD_HEIGHT) / sizes.row));
    if (!move) return;
    event.preventDefault();
    const [row, column] = field.dataset.place.split(',').map(Number);
    const next = {
      row: clamp(row + move[0], 0, rows - 1),
      column: clamp(column + move[1], Math.min(column, 0), columns.length - 1),
    };
    wantsFocus.current = next.row !== active.row || next.column !== active.column;
    onActivate(next);
  }

  const shownColumns = across.getVirtualItems();
  return (
    <Box
      ref={scroller}
      css={GRID_STYLE}
      style={{ height: Math.min(sizes.height, down.getTotalSize() + FRAME) }}
      onKeyDown={onKeyDown}
    >
      <div
        role="table"
        aria-label={label}
        aria-rowcount={rows + 1}
        aria-colcount={columns.length + 1}
        style={{
          position: 'relative',
          height: down.getTotalSize(),
          width: across.getTotalSize(),
          minWidth: '100%',
        }}
      >
        <div role="row" data-head aria-rowindex={1} style={{ height: HEAD_HEIGHT }}>
          <div role="columnheader" data-lead style={{ width: sizes.lead }}>
            {leadHead}
          </div>
          {shownColumns.map(({ index, start, size }) => {
            const { name, title, unit, help } = columns[index];
            const isActive = index === Math.max(0, active.column);
            return (
              <div
                key={name}
                role="columnheader"
                aria-colindex={index + 2}
                data-active={isActive || undefined}
                style={{ left: start, width: size }}
              >
                <button
                  data-title
                  tabIndex={-1}
                  title={help}
                  onClick={() => onActivate({ ...active, column: index })}
                >
                  <b>{title}</b> <span>{unit}</span>
                </button>
                <button
                  aria-label={`Paste column ${name}`}
                  title="Paste this column from the clipboard"
                  tabIndex={isActive ? 0 : -1}
                  onClick={() => onPaste(index)}
                >
                  {PASTE_ICON}
                </button>
              </div>
            );
          })}
        </div>
        {down.getVirtualItems().map(({ index: row, start: top, size: height }) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + 2}
            style={{ height, transform: `translateY(${top}px)` }}
          >
            <div
              role="rowheader"
              data-lead
              style={{ width: sizes.lead }}
              onFocus={() => onActivate({ ...active, row })}
            >
              {lead(row, row === active.row)}
            </div>
            {shownColumns.map(({ index: column, start, size }) => (
              <Cell
                key={columns[column].name}
                {...cell(row, column)}
                {...{ row, column, start, size, latest }}
                isTabStop={row === active.row}
              />
            ))}
          </div>
        ))}
      </div>
    </Box>
  );
}
