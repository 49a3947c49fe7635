import { Button, Clipboard, Flex, Input } from '@chakra-ui/react';
import type { ReactElement } from 'react';

const FEEDBACK_MS = 2000;

export function CopyField({ label, value }: { label: string; value: string }): ReactElement {
  return (
    <Clipboard.Root value={value} timeout={FEEDBACK_MS} w="full">
      <Clipboard.Label display="block" mb="1.5" textStyle="label">
        {label}
      </Clipboard.Label>
      <Flex gap="2">
        <Clipboard.Input asChild>
          <Input size="sm" bg="bg.panel" fontFamily="mono" fontSize="xs" />
        </Clipboard.Input>
        <Clipboard.Trigger asChild aria-label={`Copy ${label}`}>
          <Button size="sm" variant="outline" bg="bg.panel" w="24" aria-live="polite">
            <Clipboard.Indicator />
            <Clipboard.CopyText copied="Copied!">Copy</Clipboard.CopyText>
          </Button>
        </Clipboard.Trigger>
      </Flex>
    </Clipboard.Root>
  );
}
