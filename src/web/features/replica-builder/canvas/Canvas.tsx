import { Box } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { memo, useRef, type ReactElement } from 'react';
import { drawingAtom, editorPart, shownAtom, viewAtom } from '../atoms';
import { isDrawingTool } from '../editor/state';
import { FieldLayer } from '../physics';
import { backgroundAtom } from '../storage/background';
import { CoilNames } from './CoilNames';
import { Draft } from './Draft';
import { Axes, AxisLabels, Grid } from './Grid';
import { Handles } from './Handles';
import { Halos, InMillimetres, PlasmaOutline, Shapes } from './Shapes';
import { CANVAS_STYLES } from './styles';
import { useCanvasInput } from './useCanvasInput';

export const CANVAS_ID = 'replica-canvas';

const hasViewAtom = editorPart(({ camera }) => camera.zoom > 0 && camera.width > 0);

const pointerStyleAtom = editorPart(({ tool, gesture, hover }) => {
  if (gesture?.kind === 'pan' || gesture?.kind === 'rotate') return 'grabbing';
  if (tool === 'pan') return 'grab';
  if (isDrawingTool(tool)) return 'crosshair';
  if (hover.kind === 'resize') {
    const { x, y } = hover.side;
    return `${x === 0 ? 'ns' : y === 0 ? 'ew' : x === y ? 'nesw' : 'nwse'}-resize`;
  }
  return { point: 'pointer', rotate: 'grab', shape: 'move', interior: 'default', nothing: 'default' }[
    hover.kind
  ];
});

function Field(): ReactElement {
  return <FieldLayer drawing={useAtomValue(drawingAtom)} view={useAtomValue(viewAtom)} />;
}

function BackgroundImage(): ReactElement | null {
  const { picture, opacity, x, y, width } = useAtomValue(backgroundAtom);
  if (!picture) return null;
  const height = width / picture.aspect;
  const place = { x: x - width / 2, y: -y - height / 2, width, height };
  return <image href={picture.url} transform="scale(1 -1)" opacity={opacity} {...place} />;
}

const Layers = memo(function Layers(): ReactElement {
  const { grid, coordinates } = useAtomValue(shownAtom);
  return (
    <>
      <Field />
      <Box css={CANVAS_STYLES} aria-hidden>
        <svg>
          <InMillimetres>
            <BackgroundImage />
          </InMillimetres>
          {grid && <Grid />}
          <Axes />
          <InMillimetres>
            <PlasmaOutline />
            <Halos />
            <Shapes />
          </InMillimetres>
          <CoilNames />
          <Handles />
          <Draft />
          {coordinates && <AxisLabels />}
        </svg>
      </Box>
    </>
  );
});

export function Canvas(): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useCanvasInput(ref);
  const hasView = useAtomValue(hasViewAtom);
  return (
    <Box
      ref={ref}
      id={CANVAS_ID}
      role="application"
      aria-label="Drawing"
      aria-description="Keys 1 to 8 choose an element, arrows move the crosshair, Space places a point and Enter closes a polygon. Square brackets step through the shapes."
      tabIndex={0}
      position="absolute"
      inset="0"
      overflow="hidden"
      contain="strict"
      touchAction="none"
      userSelect="none"
      outline="none"
      _focusVisible={{ boxShadow: 'inset 0 0 0 1px {colors.brand.focusRing}' }}
      style={{ cursor: useAtomValue(pointerStyleAtom) }}
    >
      {hasView && <Layers />}
    </Box>
  );
}
