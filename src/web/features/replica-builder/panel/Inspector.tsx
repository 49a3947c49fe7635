import { Box, Flex, Heading, Icon, Stack, Text } from '@chakra-ui/react';
import { uniq } from 'es-toolkit';
import { Copy, FlipHorizontal2, MousePointer2, Trash2 } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { kindOf, type Drawing } from '../../../../model/replica/drawing';
import type { Problem } from '../../../../model/replica/rules';
import { Empty } from '../../../ui/states';
import { APPEARANCES, titleOfAll } from '../appearance';
import { useAct } from '../atoms';
import { COMMAND_KEY, IconAction } from '../../../ui/IconAction';
import { deleteSelection, duplicate, mirror } from '../editor/commands';
import { shapesWithIds } from '../editor/state';
import { ShapePhysics } from '../physics';
import { EntriesOf } from './entries';
import { Placement } from './Placement';
import { PointEditor } from './PointEditor';
import { Properties } from './Properties';

export interface PanelProps {
  drawing: Drawing;
  selectedIds: readonly string[];
  problems: Problem[];
  onChange(drawing: Drawing): void;
  onSelect(ids: readonly string[]): void;
}

const Actions = memo(function Actions({ canCopy }: { canCopy: boolean }): ReactElement {
  const act = useAct();
  return (
    <Flex>
      <IconAction
        label="Duplicate"
        icon={Copy}
        shortcut={`${COMMAND_KEY} D`}
        disabled={!canCopy}
        onClick={() => act(duplicate)}
      />
      <IconAction
        label="Mirror a copy in the midplane"
        icon={FlipHorizontal2}
        shortcut="M"
        disabled={!canCopy}
        onClick={() => act(mirror)}
      />
      <IconAction label="Delete" icon={Trash2} shortcut="Del" onClick={() => act(deleteSelection)} />
    </Flex>
  );
});

export const Inspector = memo(function Inspector({
  drawing,
  selectedIds,
  problems,
  onChange,
  onSelect,
}: PanelProps): ReactElement {
  const shapes = shapesWithIds(drawing, selectedIds);
  if (shapes.length === 0) {
    return (
      <Empty icon={MousePointer2} title="Nothing is selected">
        Click a shape to see its size and properties, or drag a band round several.
      </Empty>
    );
  }
  const single = shapes.length === 1 ? shapes[0] : undefined;
  const errors = problems.filter(
    ({ severity, shapeIds }) => severity === 'error' && single && shapeIds.includes(single.id),
  );
  return (
    // The key keeps what was half typed for one selection from showing in the next.
    <EntriesOf key={selectedIds.join()} ids={selectedIds}>
      <Stack gap="0.5" py="1.5" ps="3" pe="1.5">
        <Flex align="center" gap="2">
          {single && (
            <Icon
              as={APPEARANCES[single.element].icon}
              color={APPEARANCES[single.element].colour}
              boxSize="4"
            />
          )}
          <Heading as="h2" size="sm" flex="1" truncate>
            {titleOfAll(shapes, drawing.shapes)}
          </Heading>
          <Actions canCopy={single?.element !== 'limiter'} />
        </Flex>
        {uniq(errors.map(({ message }) => message)).map((message) => (
          <Text key={message} fontSize="xs" color="fg.error">
            {message}
          </Text>
        ))}
      </Stack>
      <Properties shapes={shapes} />
      <Box p="3" borderTopWidth="1px" _empty={{ display: 'none' }}>
        <ShapePhysics {...{ drawing, shapes, selectedIds, onChange, onSelect }} />
      </Box>
      <Placement shapes={shapes} />
      {single && kindOf(single) === 'polygon' && <PointEditor shape={single} />}
    </EntriesOf>
  );
});
