import { Box, Flex, Heading, IconButton, Spacer, Stack, type BoxProps } from '@chakra-ui/react';
import { Info } from 'lucide-react';
import { useEffect, type ReactElement, type ReactNode, type Ref } from 'react';
import { Hint } from './Hint';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Separatrix`;
    return () => void (document.title = 'Separatrix');
  }, [title]);
}

interface PageProps {
  title: string;
  hint?: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, hint, actions, children }: PageProps): ReactElement {
  useTitle(title);
  return (
    <Stack w="full" maxW="7xl" mx="auto" p={{ base: '4', md: '6' }} gap="4">
      <Flex align="center" gap="2" wrap="wrap" minH="9">
        <Heading as="h1" size="xl">
          {title}
        </Heading>
        {hint && (
          <Hint text={hint} placement="bottom" opensOnTap>
            <IconButton
              aria-label={`About ${title}`}
              size="2xs"
              variant="ghost"
              colorPalette="gray"
              color="fg.muted"
            >
              <Info />
            </IconButton>
          </Hint>
        )}
        <Spacer />
        {actions}
      </Flex>
      {children}
    </Stack>
  );
}

export function Panel(props: BoxProps & { ref?: Ref<HTMLDivElement> }): ReactElement {
  return <Box bg="bg.panel" borderWidth="1px" rounded="lg" {...props} />;
}
