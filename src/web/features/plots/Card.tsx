import { Box, Flex, Heading, Text, type FlexProps } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

interface CardProps extends FlexProps {
  title: string;
  unit?: string;
  /** At the right of the title. */
  aside?: ReactNode;
}

export function Card({ title, unit, aside, children, ...layout }: CardProps): ReactElement {
  return (
    <Flex
      as="section"
      aria-label={title}
      direction="column"
      bg="bg.panel"
      borderWidth="1px"
      rounded="md"
      minW="0"
      // What changes inside at every frame then costs no layout outside.
      contain="strict"
      {...layout}
    >
      <Flex align="center" justify="space-between" gap="2" h="7" ps="2.5" pe="2" flexShrink="0">
        <Heading as="h3" fontSize="xs" fontWeight="medium" truncate title={title}>
          {title}
          {unit && (
            <Text as="span" color="fg.muted" fontWeight="normal">
              {` (${unit})`}
            </Text>
          )}
        </Heading>
        {aside}
      </Flex>
      <Box position="relative" flex="1" minH="0">
        {children}
      </Box>
    </Flex>
  );
}

/** Says, over a card's content, why there is nothing to see. */
export function CardNotice({
  children,
  role,
}: {
  children: ReactNode;
  role?: 'alert' | 'status';
}): ReactElement {
  return (
    <Flex position="absolute" inset="0" align="center" justify="center" p="4" pointerEvents="none">
      <Text
        role={role}
        maxW="xs"
        px="2.5"
        py="1.5"
        rounded="sm"
        bg="bg.panel"
        borderWidth="1px"
        shadow="xs"
        fontSize="xs"
        textAlign="center"
        color={role === 'alert' ? 'fg.error' : 'fg.muted'}
      >
        {children}
      </Text>
    </Flex>
  );
}
