import { Box, Button, Flex, IconButton, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { Hint } from '../../ui/Hint';

interface RowProps {
  title: string;
  detail: string;
  /** Removing asks once more, in the row itself. */
  removal?: { verb: string; consequence: string; run(): Promise<unknown> };
  children?: ReactNode;
}

/** A collaborator, an invite or a key, in a list. */
export function Row({ title, detail, removal, children }: RowProps): ReactElement {
  const [stage, setStage] = useState<'idle' | 'asking' | 'declined'>('idle');
  const remove = useMutation({ mutationFn: async () => removal?.run() });
  const isAsking = stage === 'asking' && removal !== undefined;

  function confirm({ currentTarget }: MouseEvent): void {
    // The row is about to go, and the keyboard must stay in its dialog.
    currentTarget.closest<HTMLElement>('[role=dialog]')?.focus({ preventScroll: true });
    remove.mutate();
  }

  return (
    <Flex as="li" align="center" wrap="wrap" gap="2" px="3" py="2" _notFirst={{ borderTopWidth: '1px' }}>
      <Box flex="1 1 13rem" minW="0" overflowWrap="anywhere">
        <Text fontWeight="medium">{title}</Text>
        <Text fontSize="xs" color={isAsking ? 'fg.error' : 'fg.muted'} aria-live="polite">
          {isAsking ? removal.consequence : detail}
        </Text>
      </Box>
      <Flex align="center" gap="2">
        {isAsking ? (
          <>
            <Button
              autoFocus
              size="xs"
              variant="outline"
              colorPalette="gray"
              onClick={() => setStage('declined')}
            >
              Keep
            </Button>
            <Button size="xs" colorPalette="red" loading={remove.isPending} onClick={confirm}>
              {removal.verb}
            </Button>
          </>
        ) : (
          <>
            {children}
            {removal ? (
              <Hint text={removal.verb}>
                <IconButton
                  aria-label={`${removal.verb} ${title}`}
                  autoFocus={stage === 'declined'}
                  size="xs"
                  variant="ghost"
                  colorPalette="gray"
                  onClick={() => setStage('asking')}
                >
                  <Trash2 />
                </IconButton>
              </Hint>
            ) : (
              <Box w="8" />
            )}
          </>
        )}
      </Flex>
    </Flex>
  );
}

export function Rows({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <Box as="ul" aria-label={label} borderWidth="1px" rounded="md">
      {children}
    </Box>
  );
}
