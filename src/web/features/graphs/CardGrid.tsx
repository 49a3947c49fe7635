import {
  closestCenter,
  DndContext,
  KeyboardSensor,
  PointerSensor,
  useSensor,
  useSensors,
  type Announcements,
  type UniqueIdentifier,
} from '@dnd-kit/core';
import { rectSortingStrategy, SortableContext, sortableKeyboardCoordinates } from '@dnd-kit/sortable';
import { useAtomValue } from 'jotai';
import { useRef, type CSSProperties, type ReactElement } from 'react';
import type { Graph } from '../../../graphs/freeGraph';
import { ASPECT_RATIOS, type GraphLayout } from '../../../graphs/graphSettings';
import { isComparingAtom } from './atoms';
import type { SelectedFile } from './files';
import { GraphCard } from './GraphCard';
import { useShowsAll } from './useShowsAll';

interface CardGridProps {
  graphs: readonly Graph[];
  files: readonly SelectedFile[];
  layout: GraphLayout;
  /** Without it, the cards cannot be moved. */
  onMove?(movedId: string, targetId: string): void;
}

/** In pixels. */
const GAP = 12;
const NARROWEST_COLUMN = 300;
const DIFFERENCE_HEIGHT = 110;
const FIRST_ROWS = 3;
const POINTER = { activationConstraint: { distance: 15 } };
const KEYBOARD = { coordinateGetter: sortableKeyboardCoordinates, scrollBehavior: 'auto' } as const;

function announcementsOf(graphs: readonly Graph[]): Announcements {
  const place = (id: UniqueIdentifier): number => graphs.findIndex((graph) => graph.id === id);
  const name = (id: UniqueIdentifier): string => graphs[place(id)]?.name;
  const at = (id: UniqueIdentifier): string => `place ${place(id) + 1} of ${graphs.length}`;
  return {
    onDragStart: ({ active }) => `Picked up ${name(active.id)}.`,
    onDragOver: ({ active, over }) => (over ? `${name(active.id)} is over ${at(over.id)}.` : undefined),
    onDragEnd: ({ active, over }) => `${name(active.id)} is now in ${at((over ?? active).id)}.`,
    onDragCancel: ({ active }) => `${name(active.id)} stays in ${at(active.id)}.`,
  };
}

export function CardGrid({
  graphs,
  files,
  layout: { columns, cellAspectRatio },
  onMove,
}: CardGridProps): ReactElement {
  const sensors = useSensors(useSensor(PointerSensor, POINTER), useSensor(KeyboardSensor, KEYBOARD));
  const end = useRef<HTMLDivElement>(null);
  const made = useShowsAll(end) ? graphs : graphs.slice(0, FIRST_ROWS * columns);
  const extraHeight = useAtomValue(isComparingAtom) ? DIFFERENCE_HEIGHT : 0;
  const [width, height] = ASPECT_RATIOS[cellAspectRatio - 1];
  // A pixel less than its share, so that rounding cannot cost a column.
  const share = `(100% - ${(columns - 1) * GAP}px) / ${columns} - 1px`;
  const style = {
    display: 'grid',
    gap: GAP,
    gridTemplateColumns: `repeat(auto-fill, minmax(min(100%, max(${NARROWEST_COLUMN}px, ${share})), 1fr))`,
    // Used as padding, where a percentage is of the card's width.
    '--plot-height': `${(100 * height) / width}%`,
    '--difference-height': `${extraHeight}px`,
  } as CSSProperties;
  return (
    <DndContext
      sensors={sensors}
      collisionDetection={closestCenter}
      accessibility={{ announcements: announcementsOf(graphs) }}
      onDragEnd={({ active, over }) =>
        over && over.id !== active.id && onMove?.(String(active.id), String(over.id))
      }
    >
      <SortableContext items={made.map(({ id }) => id)} strategy={rectSortingStrategy}>
        <div>
          <div style={style}>
            {made.map((graph, i) => (
              <GraphCard
                key={graph.id}
                graph={graph}
                files={files}
                isInTopRow={i < columns}
                isFixed={!onMove}
              />
            ))}
          </div>
          <div ref={end} />
        </div>
      </SortableContext>
    </DndContext>
  );
}
