import { Box } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import type { Point } from '../../../model/polylines';

interface PointerTipProps {
  pixel: Point;
  within: { width: number; height: number };
  children: ReactNode;
}

const OFFSET = 14;

/** A tooltip beside the pointer. It opens toward the middle, so that the card does not cut it off. */
export function PointerTip({ pixel: [x, y], within, children }: PointerTipProps): ReactElement {
  const style = {
    ...(x < within.width / 2 ? { left: x + OFFSET } : { right: within.width - x + OFFSET }),
    maxWidth: Math.max(x, within.width - x) - OFFSET,
    // The lower the pointer, the more of the tip lies above it.
    top: y,
    transform: `translateY(${(-100 * y) / within.height}%)`,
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
