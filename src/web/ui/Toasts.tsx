import { Box, Portal, Stack, Toast, Toaster } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { toaster } from './toaster';

export function Toasts(): ReactElement {
  return (
    <Portal>
      <Toaster toaster={toaster} insetInline={{ mdDown: '4' }}>
        {({ title, description, meta }) => (
          <Toast.Root width={{ md: 'sm' }}>
            <Toast.Indicator />
            <Stack gap="1" flex="1" minW="0" overflowWrap="anywhere">
              <Toast.Title>{title}</Toast.Title>
              {description && <Toast.Description opacity="1">{description}</Toast.Description>}
              {meta?.debug && (
                <Box as="details" fontSize="xs">
                  <Box as="summary" cursor="pointer">
                    Debug information
                  </Box>
                  <Box as="pre" tabIndex={0} mt="1" maxH="40" overflow="auto" whiteSpace="pre-wrap">
                    {meta.debug}
                  </Box>
                </Box>
              )}
            </Stack>
            <Toast.CloseTrigger cursor="pointer" />
          </Toast.Root>
        )}
      </Toaster>
    </Portal>
  );
}
