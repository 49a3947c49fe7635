import { Button, Flex, Heading, Spacer, type SystemStyleObject } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Navigate, NavLink, useParams } from 'react-router-dom';
import { ColourModeButton } from '../../ui/ColourModeButton';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel } from '../../ui/Page';
import { Wordmark } from '../../ui/Wordmark';
import { MathGate } from '../math';
import { TOPICS } from './topics';

const PROSE: SystemStyleObject = {
  lineHeight: 'tall',
  '& > * + *': { mt: '3' },
  '& h3': { mt: '6', fontSize: 'md', fontWeight: 'bold' },
  '& a': { color: 'brand.fg', textDecoration: 'underline', focusVisibleRing: 'outside' },
  '& ol': { listStyle: 'decimal', ps: '5' },
  '& ul': { listStyle: 'disc', ps: '5' },
  '& :is(code, pre)': { fontFamily: 'mono', fontSize: 'xs', bg: 'bg.muted', rounded: 'sm' },
  '& code': { px: '1', py: '0.5' },
  '& pre': { p: '3', overflowX: 'auto', focusVisibleRing: 'outside' },
  '& :is(th, td)': { py: '2', pe: '4', textAlign: 'start', verticalAlign: 'top', borderTopWidth: '1px' },
  '& th': { fontWeight: 'semibold' },
};

export function HelpPage(): ReactElement {
  const { topic: path = '' } = useParams();
  const { help } = useOutsideLinks();
  const topic = TOPICS.find((each) => each.path === path);
  if (!topic) return <Navigate to={help} replace />;
  return (
    <Page title="Help">
      <Flex direction={{ base: 'column', md: 'row' }} gap={{ base: '4', md: '6' }} align={{ md: 'start' }}>
        <Flex
          as="nav"
          aria-label="Help topics"
          direction={{ md: 'column' }}
          wrap="wrap"
          gap="1"
          w={{ md: '52' }}
          flexShrink="0"
        >
          {TOPICS.map((each) => (
            <Button
              key={each.path}
              asChild
              size="sm"
              variant="ghost"
              colorPalette="gray"
              justifyContent="start"
              _currentPage={{ bg: 'brand.subtle', color: 'brand.fg' }}
            >
              <NavLink to={each.path ? `${help}/${each.path}` : help} end>
                {each.title}
              </NavLink>
            </Button>
          ))}
        </Flex>
        <Panel as="article" flex="1" minW="0" maxW="3xl" p={{ base: '4', md: '8' }} css={PROSE}>
          <Heading as="h2" size="xl">
            {topic.title}
          </Heading>
          <topic.Content />
        </Panel>
      </Flex>
    </Page>
  );
}

/** The same pages for somebody who is in no workspace. */
export function StandaloneHelpPage(): ReactElement {
  return (
    <>
      <Flex as="header" h="14" px="4" align="center" borderBottomWidth="1px" bg="bg.panel">
        <Wordmark to="/" />
        <Spacer />
        <ColourModeButton />
      </Flex>
      <Flex as="main" flex="1" direction="column">
        <MathGate>
          <HelpPage />
        </MathGate>
      </Flex>
    </>
  );
}
