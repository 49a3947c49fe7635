import { Button, Flex, Icon } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { Hand, MousePointer2 } from 'lucide-react';
import { memo, type MouseEvent, type ReactElement } from 'react';
import { ELEMENT_NAMES, ELEMENTS } from '../../../../model/replica/elements';
import { Hint } from '../../../ui/Hint';
import { APPEARANCES } from '../appearance';
import { editorPart, toolAtom, useAct } from '../atoms';
import { CANVAS_ID } from '../canvas/Canvas';
import { chooseTool, ONE_LIMITER } from '../editor/commands';
import { hasLimiter, isDrawingTool, type Tool } from '../editor/state';
import { moveCrosshair } from '../tools/draw';
import { TOOL_KEYS } from '../tools/keys';

const PURPOSES: Record<Tool, string> = {
  select: 'Select, move and reshape',
  pan: 'Drag the view',
  vessel: 'The conducting wall of the vacuum vessel',
  limiter: 'The surface that faces the plasma',
  coil: 'A poloidal field coil',
  passive: 'A conductor without a power supply',
  probe: 'A magnetic probe, pointing the way that it measures',
  loop: 'A flux loop',
  tf_coil: 'The outline of a toroidal field coil',
  blanket: 'A blanket module',
};
const OTHER_TOOLS = { select: { label: 'Select', icon: MousePointer2 }, pan: { label: 'Pan', icon: Hand } };
const TOOLS: Tool[] = ['select', 'pan', ...ELEMENT_NAMES];
const hasLimiterAtom = editorPart(({ drawing }) => hasLimiter(drawing));

interface ToolButtonProps {
  tool: Tool;
  isChosen: boolean;
  disabled: boolean;
}

const ToolButton = memo(function ToolButton({ tool, isChosen, disabled }: ToolButtonProps): ReactElement {
  const act = useAct();
  const { label, icon, colour } = isDrawingTool(tool)
    ? { ...ELEMENTS[tool], ...APPEARANCES[tool] }
    : { ...OTHER_TOOLS[tool], colour: undefined };

  function choose(event: MouseEvent): void {
    act(chooseTool(tool));
    const isByKeyboard = event.detail === 0;
    if (!isByKeyboard || !isDrawingTool(tool) || isChosen) return;
    act(moveCrosshair({ x: 0, y: 0 }));
    document.getElementById(CANVAS_ID)?.focus();
  }

  return (
    <Hint
      text={disabled ? ONE_LIMITER : PURPOSES[tool]}
      shortcut={TOOL_KEYS[tool].toUpperCase()}
      placement="right"
    >
      <Button
        aria-pressed={isChosen}
        variant={isChosen ? 'surface' : 'ghost'}
        colorPalette={isChosen ? 'brand' : 'gray'}
        disabled={disabled}
        flexDirection="column"
        gap="0.5"
        w={{ base: '19%', sm: '3.25rem' }}
        h="2.875rem"
        p="0"
        textStyle="2xs"
        onClick={choose}
      >
        <Icon as={icon} color={colour} boxSize="4.5!" />
        {label}
      </Button>
    </Hint>
  );
});

export function ToolRail(): ReactElement {
  const chosen = useAtomValue(toolAtom);
  const isLimiterDrawn = useAtomValue(hasLimiterAtom);
  return (
    <Flex
      role="group"
      aria-label="Tools"
      direction={{ base: 'row', lg: 'column' }}
      wrap={{ base: 'wrap', lg: 'nowrap' }}
      justify={{ base: 'center', lg: 'start' }}
      flexShrink="0"
      gap="0.5"
      p="1"
      overflowY="auto"
      borderBottomWidth={{ base: '1px', lg: '0' }}
      borderEndWidth={{ lg: '1px' }}
    >
      {TOOLS.map((tool) => (
        <ToolButton
          key={tool}
          tool={tool}
          isChosen={tool === chosen}
          disabled={tool === 'limiter' && isLimiterDrawn}
        />
      ))}
    </Flex>
  );
}
