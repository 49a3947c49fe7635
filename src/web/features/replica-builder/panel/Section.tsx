import { Flex, Heading, Stack } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <Stack as="section" gap="1.5" p="3" borderTopWidth="1px">
      <Flex align="center" justify="space-between" h="5">
        <Heading as="h3" size="xs" fontWeight="semibold">
          {title}
        </Heading>
        {actions}
      </Flex>
      {children}
    </Stack>
  );
}
