import { Box, Tabs } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { memo, useCallback, useDeferredValue, useState, type ReactElement } from 'react';
import type { Drawing } from '../../../../model/replica/drawing';
import { withChanges } from '../../../../model/replica/merge';
import { editorPart, problemsAtom, restingDrawingAtom, shownAtom, useAct } from '../atoms';
import { changeDrawing, selectShapes } from '../editor/commands';
import { revealSelection } from '../editor/view';
import { PhysicsPanel } from '../physics';
import { EDITS_DRAWING } from '../useShortcuts';
import { Inspector, type PanelProps } from './Inspector';
import { ShapeList } from './ShapeList';

const CONTENT = { flex: 1, minH: 0, overflowY: 'auto', p: '0!', focusVisibleRing: 'inside' } as const;

const PanelTabs = memo(function PanelTabs(props: PanelProps): ReactElement {
  const { inspector: isShown } = useAtomValue(shownAtom);
  return (
    <Tabs.Root
      defaultValue="inspector"
      size="sm"
      fitted
      lazyMount
      // Hidden and not removed, so that a fit goes on.
      display={isShown ? 'flex' : 'none'}
      flexDirection="column"
      flexShrink="0"
      w={{ lg: '20rem' }}
      borderTopWidth={{ base: '1px', lg: '0' }}
      borderStartWidth={{ lg: '1px' }}
    >
      <Tabs.List flexShrink="0">
        <Tabs.Trigger value="inspector">Inspector</Tabs.Trigger>
        <Tabs.Trigger value="shapes">Shapes</Tabs.Trigger>
        <Tabs.Trigger value="physics">Physics</Tabs.Trigger>
      </Tabs.List>
      <Tabs.Content value="inspector" {...CONTENT} {...EDITS_DRAWING}>
        <Inspector {...props} />
      </Tabs.Content>
      <Tabs.Content value="shapes" {...CONTENT}>
        <ShapeList drawing={props.drawing} selectedIds={props.selectedIds} />
      </Tabs.Content>
      <Tabs.Content value="physics" {...CONTENT} {...EDITS_DRAWING} p="3!">
        {/* Another drawing ends the fit of the last, and drops what was typed for it. */}
        <PhysicsPanel key={props.drawing.id} {...props} />
      </Tabs.Content>
    </Tabs.Root>
  );
});

const restingSelectionAtom = editorPart(({ gesture, selection }) => (gesture ? undefined : selection));

/** Building the fields for a new selection waits for the end of the drag that makes it. */
function useRestingSelection(): readonly string[] {
  const selection = useAtomValue(restingSelectionAtom);
  const [last, setLast] = useState(selection ?? []);
  if (selection && selection !== last) setLast(selection);
  return selection ?? last;
}

/** Follows the editor in the background, so that laying out fields never holds up the canvas. */
export function SidePanel(): ReactElement {
  const act = useAct();
  const [latestDrawing, latestIds] = [useAtomValue(restingDrawingAtom), useRestingSelection()];
  const drawing = useDeferredValue(latestDrawing);
  const selectedIds = useDeferredValue(latestIds);
  const problems = useDeferredValue(useAtomValue(problemsAtom));
  const onChange = useCallback(
    (changed: Drawing) => act(changeDrawing((current) => withChanges(drawing, changed, current))),
    [act, drawing],
  );
  const onSelect = useCallback(
    (ids: readonly string[]) => act((editor) => revealSelection(selectShapes(ids)(editor))),
    [act],
  );
  return (
    <Box
      display="contents"
      data-side-panel
      aria-busy={drawing !== latestDrawing || selectedIds !== latestIds}
    >
      <PanelTabs {...{ drawing, selectedIds, problems, onChange, onSelect }} />
    </Box>
  );
}
