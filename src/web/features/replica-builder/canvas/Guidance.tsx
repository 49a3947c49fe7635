import { Box, Button, Center, Flex, Heading, SegmentGroup, Stack, Text } from '@chakra-ui/react';
import { atom, useAtomValue } from 'jotai';
import type { ReactElement } from 'react';
import { kindOf } from '../../../../model/replica/drawing';
import type { ShapeKind } from '../../../../model/replica/elements';
import { editorAtom, editorPart, useAct } from '../atoms';
import { chooseTool } from '../editor/commands';
import { isDrawingTool } from '../editor/state';
import { chooseSheet } from '../editor/view';
import { backgroundAtom } from '../storage/background';
import { CANVAS_ID } from './Canvas';

/** By the number of points placed so far. The last one holds from there on. */
const NEXT_STEPS: Record<ShapeKind, string[]> = {
  polygon: [
    'Click the first corner.',
    'Click the next corner.',
    'Click the next corner.',
    'Click the next corner, or the first one to close the shape.',
  ],
  parallelogram: [
    'Click three corners, or drag a rectangle.',
    'Click the second corner.',
    'Click the third corner.',
  ],
  vector: ['Click where the probe is.', 'Click in the direction that it measures.'],
  point: ['Click where the loop is.'],
};

const promptAtom = editorPart(({ tool, draft, refusal }) => {
  if (refusal || !isDrawingTool(tool)) return refusal;
  const steps = NEXT_STEPS[kindOf({ element: tool })];
  return steps[Math.min(draft.length, steps.length - 1)];
});

/** Says what the tool in hand expects, or why something did nothing. */
export function Prompt(): ReactElement {
  const prompt = useAtomValue(promptAtom);
  return (
    <Center role="status" position="absolute" bottom="7" insetX="4" pointerEvents="none">
      {prompt && (
        <Text px="3" py="1" rounded="lg" bg="bg.inverted/85" color="fg.inverted" fontSize="xs">
          {prompt}
        </Text>
      )}
    </Center>
  );
}

const SHEETS = [1000, 4000, 10_000, 20_000].map((height) => ({
  value: String(height),
  label: `${height / 1000} m`,
}));
const sheetAtom = editorPart(({ sheet }) => sheet);
const isBlankAtom = atom((get) => {
  const { drawing, tool } = get(editorAtom);
  return (
    drawing.shapes.length === 0 &&
    !drawing.plasmaShape.show &&
    !isDrawingTool(tool) &&
    !get(backgroundAtom).picture
  );
});

export function StartCard(): ReactElement | null {
  const act = useAct();
  const sheet = useAtomValue(sheetAtom);
  if (!useAtomValue(isBlankAtom)) return null;
  const start = (): void => {
    act(chooseTool('vessel'));
    document.getElementById(CANVAS_ID)?.focus();
  };
  return (
    <Center position="absolute" inset="0" p="4" pointerEvents="none">
      <Stack
        maxW="sm"
        p="5"
        gap="3"
        bg="bg.panel"
        borderWidth="1px"
        rounded="lg"
        shadow="sm"
        pointerEvents="auto"
      >
        <Heading as="h2" size="md">
          Draw a tokamak's cross-section
        </Heading>
        <Text color="fg.muted">
          A vessel, a limiter inside it and a few coils are enough to fit a plasma and simulate it. You can
          also start from a twin or a file, or trace a background image.
        </Text>
        <Flex align="end" justify="space-between" gap="3" wrap="wrap">
          <Box>
            <Text mb="1" fontSize="xs" color="fg.muted" aria-hidden>
              Height of the machine
            </Text>
            <SegmentGroup.Root
              aria-label="Height of the machine"
              size="sm"
              value={String(sheet)}
              onValueChange={({ value }) => value && act(chooseSheet(Number(value)))}
            >
              <SegmentGroup.Indicator />
              <SegmentGroup.Items items={SHEETS} px="2.5" />
            </SegmentGroup.Root>
          </Box>
          <Button size="xs" onClick={start}>
            Draw a vessel
          </Button>
        </Flex>
      </Stack>
    </Center>
  );
}
