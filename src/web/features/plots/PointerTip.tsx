import { Box } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { Point } from '../../../model/geometry/curves';

interface PointerTipProps {
  pixel: Point;
  within: { width: number; height: number };
  children: ReactNode;
}

const OFFSET = 14;
/** In a narrow plot it slides over the pointer, rather than being cut to less than this [px]. */
const LEAST_ROOM = 240;

/** A tooltip beside the pointer. It opens toward the middle, so that the card does not cut it off. */
export function PointerTip({ pixel: [x, y], within, children }: PointerTipProps): ReactElement {
  const beside = x < within.width / 2 ? `${x + OFFSET}px` : `${x - OFFSET}px - 100%`;
  const style = {
    maxWidth: Math.max(Math.max(x, within.width - x) - OFFSET, Math.min(LEAST_ROOM, within.width)),
    left: 0,
    top: y,
    // The lower the pointer, the more of the tip lies above it.
    transform: `translate(clamp(0px, ${beside}, ${within.width}px - 100%), ${(-100 * y) / within.height}%)`,
  };
  return (
    <Box
      role="tooltip"
      style={style}
      position="absolute"
      zIndex="1"
      px="2"
      py="1"
      bg="bg.panel"
      borderWidth="1px"
      rounded="sm"
      shadow="sm"
      fontSize="xs"
      lineHeight="1.35"
      whiteSpace="nowrap"
      pointerEvents="none"
    >
      {children}
    </Box>
  );
}
