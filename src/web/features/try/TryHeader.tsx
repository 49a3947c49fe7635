import { Button, Flex, Heading, Image, Spacer, Text } from '@chakra-ui/react';
import { ArrowRight } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import logo from '../../favicon.svg';
import { ColourModeButton } from '../../ui/ColourModeButton';

export function TryHeader(): ReactElement {
  return (
    <Flex
      as="header"
      align="center"
      gap="2"
      h="10"
      px="3"
      flexShrink="0"
      bg="bg.panel"
      borderBottomWidth="1px"
    >
      <Image src={logo} alt="" boxSize="5" />
      <Heading as="h1" fontSize="sm">
        Separatrix
      </Heading>
      <Text fontSize="xs" color="fg.muted" ms="1" hideBelow="md">
        A tokamak discharge, solved in your browser
      </Text>
      <Spacer />
      <Button asChild size="2xs" variant="ghost" colorPalette="gray">
        <Link to="/app">
          Open the app <ArrowRight />
        </Link>
      </Button>
      <ColourModeButton />
    </Flex>
  );
}
