import { Box, chakra, Flex, Icon, Input, Span } from '@chakra-ui/react';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useAtomValue } from 'jotai';
import { CircleAlert, Shapes } from 'lucide-react';
import { memo, useRef, useState, type MouseEvent, type ReactElement } from 'react';
import { ELEMENT_NAMES } from '../../../../model/replica/elements';
import { Empty } from '../../../ui/states';
import { APPEARANCES, showLength, titleOf } from '../appearance';
import { severitiesAtom, useAct } from '../atoms';
import { selectShapes, toggleSelected } from '../editor/commands';
import { revealSelection } from '../editor/view';
import { centreOf, shapeBounds } from '../geometry/measure';
import type { PanelProps } from './Inspector';

const ROW_PX = 30;

const Row = chakra('button', {
  base: {
    position: 'absolute',
    display: 'flex',
    alignItems: 'center',
    gap: '2',
    w: 'full',
    h: `${ROW_PX}px`,
    px: '3',
    fontSize: 'xs',
    textAlign: 'start',
    cursor: 'pointer',
    focusVisibleRing: 'inside',
    _hover: { bg: 'bg.muted' },
    _pressed: { bg: 'brand.subtle!' },
  },
});

/** Every shape by name, for those that are too small or too crowded to click. */
export const ShapeList = memo(function ShapeList({
  drawing,
  selectedIds,
}: Pick<PanelProps, 'drawing' | 'selectedIds'>): ReactElement {
  const act = useAct();
  const severities = useAtomValue(severitiesAtom);
  const [search, setSearch] = useState('');
  const scroller = useRef<HTMLDivElement>(null);
  const shapes = drawing.shapes
    .filter((shape) => titleOf(shape, drawing.shapes).toLowerCase().includes(search.trim().toLowerCase()))
    .sort((a, b) => ELEMENT_NAMES.indexOf(a.element) - ELEMENT_NAMES.indexOf(b.element));
  const rows = useVirtualizer({
    count: shapes.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 5,
  });

  const choose = (id: string) => (event: MouseEvent) => {
    act(event.shiftKey || event.ctrlKey || event.metaKey ? toggleSelected(id) : selectShapes([id]));
    act(revealSelection);
  };

  return (
    <Flex direction="column" h="full" maxH={{ base: '60dvh', lg: 'none' }}>
      <Box p="2">
        <Input
          type="search"
          aria-label="Find shapes"
          placeholder="Find by element or name"
          size="xs"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      </Box>
      <Box ref={scroller} flex="1" overflowY="auto">
        {shapes.length === 0 && (
          <Empty icon={Shapes} title={search ? 'No shape matches' : 'No shapes yet'}>
            {search ? 'Try another name.' : 'Choose an element and click on the canvas.'}
          </Empty>
        )}
        <div style={{ position: 'relative', height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const shape = shapes[index];
            const { x, y } = centreOf(shapeBounds(shape));
            return (
              <Row
                key={shape.id}
                aria-pressed={selectedIds.includes(shape.id)}
                style={{ top: start }}
                onClick={choose(shape.id)}
              >
                <Icon
                  as={APPEARANCES[shape.element].icon}
                  color={APPEARANCES[shape.element].colour}
                  boxSize="3.5"
                />
                <Span flex="1" truncate>
                  {titleOf(shape, drawing.shapes)}
                </Span>
                {severities.get(shape.id) === 'error' && (
                  <Icon
                    as={CircleAlert}
                    aria-hidden={false}
                    role="img"
                    aria-label="Breaks a rule"
                    color="fg.error"
                    boxSize="3.5"
                  />
                )}
                <Span color="fg.muted" fontVariantNumeric="tabular-nums">
                  {showLength(Math.round(x))}, {showLength(Math.round(y))} mm
                </Span>
              </Row>
            );
          })}
        </div>
      </Box>
    </Flex>
  );
});
