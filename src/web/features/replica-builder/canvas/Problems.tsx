import { Button, Stack } from '@chakra-ui/react';
import { groupBy, uniq } from 'es-toolkit';
import { useAtomValue } from 'jotai';
import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../../ui/format';
import { InlineAlert } from '../../../ui/InlineAlert';
import { editorPart, problemsAtom, useAct } from '../atoms';
import { selectShapes } from '../editor/commands';
import { isDrawingTool } from '../editor/state';
import { fitSelection } from '../editor/view';
import { useChecks } from '../useChecks';

const isDrawingAtom = editorPart(({ tool }) => isDrawingTool(tool));

/** Checks the drawing, and lists the rules that it breaks. Each line leads to its shapes. */
export function Problems(): ReactElement {
  const { isChecking, error } = useChecks();
  const problems = useAtomValue(problemsAtom);
  const act = useAct();
  const groups = Object.entries(groupBy(problems, ({ severity, rule }) => `${severity} ${rule}`)).sort(
    ([a], [b]) => a.localeCompare(b),
  );
  return (
    <Stack
      role="status"
      aria-label="Problems"
      aria-busy={isChecking}
      position="absolute"
      // A narrow canvas has room at the top for the field's key only.
      top={{ xl: '2' }}
      bottom={{ base: '7', xl: 'auto' }}
      insetStart="14"
      maxW={{ base: 'calc(100% - 4rem)', xl: 'calc(100% - 18rem)' }}
      gap="1"
      align="start"
      pointerEvents="none"
      // A point may have to go where a line lies.
      css={{ '& button': { pointerEvents: useAtomValue(isDrawingAtom) ? 'none' : 'auto' } }}
    >
      {error && (
        <InlineAlert status="error" title="The drawing could not be checked">
          {error.message}
        </InlineAlert>
      )}
      {groups.map(([key, group]) => {
        const { message, severity } = group[0];
        const ids = uniq(group.flatMap(({ shapeIds }) => shapeIds));
        return (
          <Button
            key={key}
            size="2xs"
            h="auto"
            minH="6"
            whiteSpace="normal"
            textAlign="start"
            variant="surface"
            colorPalette={severity === 'error' ? 'red' : 'orange'}
            title="Select these shapes"
            onClick={() => act((editor) => fitSelection(selectShapes(ids)(editor)))}
          >
            {severity === 'error' ? <CircleAlert /> : <TriangleAlert />}
            <span>
              <span>{message}</span> ({counted(ids.length, 'shape')}
              {severity === 'warning' && ', as in the twin'})
            </span>
          </Button>
        );
      })}
    </Stack>
  );
}
