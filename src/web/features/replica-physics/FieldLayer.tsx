import { Box, Flex, Stack, Text } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { useTheme } from 'next-themes';
import { memo, useLayoutEffect, useRef, type ReactElement } from 'react';
import { drawingSettings, MILLIMETRE } from '../../../design/replica';
import type { DrawingSettings } from '../../../design/replica/physics';
import { EMPTY_DRAWING, type Drawing } from '../../../model/replica/drawing';
import type { CanvasView } from '../../../model/replica/view';
import type { Rgb } from '../../../render/description';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { fitAtom, hasSamePhysics, showsFieldAtom } from './atoms';
import { Equilibrium } from './Equilibrium';
import { FieldLegend } from './FieldLegend';
import { useFieldPicture, type PlacedPicture } from './useFieldPicture';

interface FieldLayerProps {
  drawing: Drawing;
  view: CanvasView;
}

const LINE_COLOURS: Record<'light' | 'dark', Rgb> = { light: [39, 39, 42], dark: [228, 228, 231] };

/** It keeps its place in the machine while the view moves, until the next one comes. */
function Picture({
  picture: { image, area },
  view,
}: {
  picture: PlacedPicture;
  view: CanvasView;
}): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    // A bitmap can be handed over only once.
    if (image.width === 0) return;
    Object.assign(canvas.current!, { width: image.width, height: image.height });
    canvas.current!.getContext('bitmaprenderer')!.transferFromImageBitmap(image);
  }, [image]);
  const pixelsPerMetre = view.width / (view.right - view.left) / MILLIMETRE;
  const place = {
    left: (area.left - view.left * MILLIMETRE) * pixelsPerMetre,
    top: (view.top * MILLIMETRE - area.top) * pixelsPerMetre,
    width: (area.right - area.left) * pixelsPerMetre,
    height: (area.top - area.bottom) * pixelsPerMetre,
  };
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label="Vacuum field of the coils"
      style={{ position: 'absolute', maxWidth: 'none', ...place }}
    />
  );
}

const Origin = memo(function Origin({ origin }: Required<Pick<DrawingSettings, 'origin'>>): ReactElement {
  return (
    <Flex gap="1.5" align="center" wrap="wrap" pointerEvents="auto">
      <Text truncate>From {origin.name}</Text>
      {origin.fidelity !== 'published' && <FidelityBadge machine={origin} />}
    </Flex>
  );
});

/** The coils' field and the fitted plasma under a drawing, and their key above it. */
export function FieldLayer({ drawing, view }: FieldLayerProps): ReactElement {
  const showsField = useAtomValue(showsFieldAtom);
  const lineColour = LINE_COLOURS[useTheme().resolvedTheme === 'dark' ? 'dark' : 'light'];
  const { picture, error } = useFieldPicture(showsField ? drawing : EMPTY_DRAWING, view, lineColour);
  const fitted = useAtomValue(fitAtom);
  const fit = fitted?.fit && hasSamePhysics(fitted.drawing, drawing) ? fitted.fit : undefined;
  const { origin } = drawingSettings(drawing);
  return (
    <>
      <Box position="absolute" inset="0" overflow="hidden" pointerEvents="none">
        {picture && <Picture picture={picture} view={view} />}
        {fit && <Equilibrium fit={fit} view={view} />}
      </Box>
      {(picture || error || origin) && (
        <Stack
          role="group"
          aria-label="Key"
          position="absolute"
          top={{ base: '1.5', md: '2' }}
          insetEnd="2"
          zIndex="1"
          // On a phone it is a strip in the margin above the machine.
          direction={{ base: 'row', sm: 'column' }}
          align={{ base: 'center', sm: 'stretch' }}
          w={{ sm: '44', md: '52' }}
          maxW="calc(100% - 4rem)"
          gap="1.5"
          px="2"
          py={{ base: '0.5', sm: '2' }}
          rounded="md"
          borderWidth="1px"
          bg="bg.panel"
          fontSize={{ base: '2xs', md: 'xs' }}
          lineHeight="short"
          pointerEvents="none"
        >
          {origin && <Origin origin={origin} />}
          {picture && (
            <FieldLegend
              top={picture.strength[1]}
              bottom={picture.strength[0]}
              fluxStep={picture.fluxStep}
              kernel={picture.kernel}
            />
          )}
          {error && <Text color="fg.error">The field cannot be shown. {error.message}</Text>}
        </Stack>
      )}
    </>
  );
}
