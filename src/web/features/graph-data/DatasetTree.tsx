import { Box, Flex, Input, Span, Text } from '@chakra-ui/react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { useId, useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Source } from '../../../model/files/source';
import { shapeText } from './sourceText';
import { keysTo, matchingRows, treeOf, visibleRows, type TreeRow } from './sourceTree';

interface DatasetTreeProps {
  sources: readonly Source[];
  selected: string | undefined;
  onSelect(source: Source): void;
}

const ROW_PX = 28;
const INDENT_PX = 14;

function RowContent({ node: { name, source }, isOpen }: TreeRow): ReactElement {
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  // Of a long path, the end says most.
  const isPath = name === source?.path;
  return (
    <>
      {!isPath && (
        <Box data-toggle w="4" flexShrink="0" color="fg.muted">
          {isOpen !== undefined && <Chevron size={14} />}
        </Box>
      )}
      <Span
        flex="1"
        minW="0"
        truncate
        textAlign="left"
        dir={isPath ? 'rtl' : undefined}
        color={source?.problem && 'fg.muted'}
      >
        <bdi>{name}</bdi>
      </Span>
      {source && (
        <Span maxW="50%" truncate fontSize="xs" color="fg.muted">
          {source.problem
            ? 'not plottable'
            : [shapeText(source), source.unit !== '1' && source.unit].filter(Boolean).join(' · ')}
        </Span>
      )}
    </>
  );
}

/** A file's datasets by group, or those that a search finds. Only the rows in sight exist. */
export function DatasetTree({ sources, selected, onSelect }: DatasetTreeProps): ReactElement {
  const id = useId();
  const [search, setSearch] = useState('');
  const [toggled, setToggled] = useState(
    () =>
      new Map(
        keysTo(selected ?? '')
          .slice(0, -1)
          .map((key) => [key, true]),
      ),
  );
  const [activeKey, setActiveKey] = useState(() => keysTo(selected ?? '').at(-1));
  const tree = useMemo(() => treeOf(sources), [sources]);
  const rows = useMemo(
    () => (search.trim() ? matchingRows(sources, search) : visibleRows(tree, toggled)),
    [sources, search, tree, toggled],
  );
  const active = Math.max(
    0,
    rows.findIndex(({ node }) => node.key === activeKey),
  );
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- nothing of it is passed to a memoised child
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    initialOffset: Math.max(0, active - 4) * ROW_PX,
    overscan: 8,
  });

  const toggle = ({ node, isOpen }: TreeRow): void => setToggled(new Map(toggled).set(node.key, !isOpen));

  function moveTo(index: number): void {
    const row = rows[Math.max(0, Math.min(index, rows.length - 1))];
    setActiveKey(row.node.key);
    list.scrollToIndex(rows.indexOf(row));
  }

  function pick(row: TreeRow, onlyToggles = false): void {
    setActiveKey(row.node.key);
    const selects = row.node.source && !(onlyToggles && row.isOpen !== undefined);
    if (selects) onSelect(row.node.source!);
    if (row.isOpen === false || (row.isOpen && !selects)) toggle(row);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[active];
    const parent = (): number => rows.findLastIndex(({ level }, i) => i < active && level < row.level);
    const actions: Partial<Record<string, () => unknown>> = {
      ArrowDown: () => moveTo(active + 1),
      ArrowUp: () => moveTo(active - 1),
      Enter: () => pick(row),
      ...(event.target === scroller.current && {
        ' ': () => pick(row),
        Home: () => moveTo(0),
        End: () => moveTo(Infinity),
        ArrowRight: () => (row.isOpen === false ? toggle(row) : row.isOpen && moveTo(active + 1)),
        ArrowLeft: () => (row.isOpen ? toggle(row) : row.level > 1 && moveTo(parent())),
      }),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    if (row) actions[event.key]!();
  }

  const items = list.getVirtualItems();
  const activeId = items.some(({ index }) => index === active) ? `${id}-${active}` : undefined;
  return (
    <Flex
      direction="column"
      gap="2"
      flex="1"
      minH="0"
      onKeyDown={onKeyDown}
      css={{
        '&:has(:focus-visible) [data-active]': {
          outline: '1px solid',
          outlineColor: 'brand.focusRing',
          outlineOffset: '-1px',
        },
      }}
    >
      <Input
        type="text"
        role="searchbox"
        size="sm"
        flexShrink="0"
        aria-label="Search datasets"
        aria-controls={id}
        aria-activedescendant={activeId}
        placeholder="Search datasets"
        autoFocus
        value={search}
        onChange={({ target }) => {
          setSearch(target.value);
          list.scrollToOffset(0);
        }}
      />
      {rows.length === 0 && (
        <Text color="fg.muted">{search.trim() ? 'Nothing matches.' : 'The file holds no datasets.'}</Text>
      )}
      <Box
        ref={scroller}
        id={id}
        role="tree"
        aria-label="Datasets"
        aria-activedescendant={activeId}
        tabIndex={0}
        flex="1"
        minH="0"
        overflowY="auto"
        borderWidth="1px"
        rounded="md"
        outline="none"
      >
        <Box position="relative" style={{ height: list.getTotalSize() }}>
          {items.map(({ index, start }) => {
            const row = rows[index];
            const { source, key } = row.node;
            return (
              <Flex
                key={key}
                id={`${id}-${index}`}
                role="treeitem"
                aria-level={row.level}
                aria-expanded={row.isOpen}
                aria-selected={source !== undefined && source.path === selected}
                data-active={index === active || undefined}
                title={source?.problem ?? source?.path}
                position="absolute"
                insetX="0"
                pe="2"
                gap="1"
                align="center"
                cursor="pointer"
                _hover={{ bg: 'bg.muted' }}
                _selected={{ bg: 'brand.subtle', fontWeight: 'medium' }}
                style={{ top: start, height: ROW_PX, paddingLeft: 6 + (row.level - 1) * INDENT_PX }}
                onClick={({ target }) => pick(row, (target as Element).closest('[data-toggle]') !== null)}
              >
                <RowContent {...row} />
              </Flex>
            );
          })}
        </Box>
      </Box>
    </Flex>
  );
}
