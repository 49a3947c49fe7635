import { Box, Button, Flex, Span } from '@chakra-ui/react';
import { useAtom, useAtomValue } from 'jotai';
import { Axis3d, Grid3x3, LocateFixed, Maximize, PanelRight, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactElement } from 'react';
import { Hint } from '../../../ui/Hint';
import { showLength, titleOf } from '../appearance';
import { editorPart, shownAtom, useAct, zoomAtom } from '../atoms';
import { selectedShapes } from '../editor/state';
import { fitAll, resetPan, resetZoom, zoomBy } from '../editor/view';
import { ZOOM } from '../geometry/camera';
import { boundsOfShapes, centreOf, sizeOf } from '../geometry/measure';
import { BackgroundPopover } from './BackgroundPopover';
import { HelpPopover } from './HelpPopover';
import { IconAction } from '../../../ui/IconAction';
import { PlasmaPopover } from './PlasmaPopover';

/** What a gesture is changing, or else where the cursor is and what lies there. */
const readoutAtom = editorPart((editor) => {
  const { gesture, cursor, hover, drawing } = editor;
  if (gesture?.kind === 'rotate') return `${showLength(gesture.degrees)}°`;
  let position = cursor;
  if (gesture?.kind === 'point') position = selectedShapes(editor)[0]?.points[gesture.index];
  if (gesture?.kind === 'move' || gesture?.kind === 'resize') {
    const box = boundsOfShapes(selectedShapes(editor));
    if (gesture.kind === 'resize') return `${showLength(sizeOf(box).x)} × ${showLength(sizeOf(box).y)} mm`;
    position = centreOf(box);
  }
  const shape = hover.kind === 'shape' && drawing.shapes.find(({ id }) => id === hover.id);
  return (
    position &&
    `R ${showLength(position.x)}, Z ${showLength(position.y)} mm${shape ? ` · ${titleOf(shape, drawing.shapes)}` : ''}`
  );
});

const Readout = (): ReactElement => <>{useAtomValue(readoutAtom)}</>;

function ZoomLevel(): ReactElement {
  const percent = 100 * useAtomValue(zoomAtom);
  return <>{percent.toFixed(percent < 10 ? 1 : 0)}%</>;
}

export function ViewBar(): ReactElement {
  const act = useAct();
  const [shown, setShown] = useAtom(shownAtom);
  const toggle = (part: keyof typeof shown): { isOn: boolean; onClick(): void } => ({
    isOn: shown[part],
    onClick: () => setShown({ ...shown, [part]: !shown[part] }),
  });
  return (
    <Flex align="center" justify="space-between" wrap="wrap" p="1" borderTopWidth="1px">
      <Flex gap={{ sm: '0.5' }}>
        <IconAction label="Grid" icon={Grid3x3} {...toggle('grid')} />
        <IconAction label="Coordinates" icon={Axis3d} {...toggle('coordinates')} />
        <IconAction label="Shape inspector" icon={PanelRight} {...toggle('inspector')} />
        <PlasmaPopover />
        <BackgroundPopover />
        <HelpPopover />
      </Flex>
      <Box
        hideBelow="sm"
        flex="1"
        w="0"
        h="4"
        px="2"
        contain="strict"
        textStyle="xs"
        color="fg.muted"
        textAlign="end"
        fontVariantNumeric="tabular-nums"
        truncate
      >
        {shown.coordinates && <Readout />}
      </Box>
      <Flex>
        <IconAction
          label="Zoom out"
          icon={ZoomOut}
          shortcut="−"
          onClick={() => act(zoomBy(1 / ZOOM.buttonFactor))}
        />
        <Hint text="Reset zoom to one pixel a millimetre" shortcut="0">
          <Button
            size="xs"
            variant="ghost"
            colorPalette="gray"
            w={{ base: '10', sm: '12' }}
            px="0"
            onClick={() => act(resetZoom)}
          >
            <Span srOnly>Reset zoom from</Span> <ZoomLevel />
          </Button>
        </Hint>
        <IconAction
          label="Zoom in"
          icon={ZoomIn}
          shortcut="+"
          onClick={() => act(zoomBy(ZOOM.buttonFactor))}
        />
        <IconAction label="Zoom to fit" icon={Maximize} shortcut="F" onClick={() => act(fitAll)} />
        <IconAction label="Reset pan" icon={LocateFixed} onClick={() => act(resetPan)} />
      </Flex>
    </Flex>
  );
}
