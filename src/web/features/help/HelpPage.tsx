import { Box, Button, Flex, Spacer, Stack, Text, type SystemStyleObject } from '@chakra-ui/react';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { Link, Navigate, useLocation, useNavigate, useParams } from 'react-router-dom';
import { ColourModeButton } from '../../ui/ColourModeButton';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel } from '../../ui/Page';
import { SearchField } from '../../ui/SearchField';
import { Select } from '../../ui/Select';
import { Wordmark } from '../../ui/Wordmark';
import { MathGate } from '../math';
import { Contacts } from './Contacts';
import { CONTACTS, CONTENTS, FIRST_TOPIC, titleOf } from './manual';
import { ManualPage } from './ManualPage';
import { SearchResults } from './SearchResults';

const PROSE: SystemStyleObject = {
  lineHeight: 'tall',
  overflowWrap: 'break-word',
  '& :is(p, ol, ul, pre, table)': { mt: '3' },
  '& :is(h2, h3, h4)': { fontWeight: 'bold', scrollMarginTop: { base: '32', md: '20' } },
  '& h2': { fontSize: 'xl' },
  '& h3': { mt: '8', fontSize: 'md' },
  '& h4': { mt: '6' },
  '& a': { color: 'brand.fg', textDecoration: 'underline', focusVisibleRing: 'outside' },
  '& ol': { listStyle: 'decimal', ps: '5' },
  '& ul': { listStyle: 'disc', ps: '5' },
  '& li + li': { mt: '1' },
  '& img': { rounded: 'md', borderWidth: '1px', bg: 'white' },
  '& code': { px: '1', py: '0.5', fontFamily: 'mono', fontSize: 'xs', bg: 'bg.muted', rounded: 'sm' },
  '& :is(pre, table)': { display: 'block', overflowX: 'auto', focusVisibleRing: 'outside' },
  '& pre:has(code)': { p: '3', bg: 'bg.muted', rounded: 'sm' },
  '& pre code': { p: '0' },
  '& :is(th, td)': { py: '2', pe: '4', textAlign: 'start', verticalAlign: 'top' },
  '& td': { borderTopWidth: '1px' },
  '& th': { fontWeight: 'semibold' },
  // Columns of prose do not fit a phone, so each row becomes a paragraph.
  smDown: {
    '& thead': { srOnly: true },
    '& tbody': { display: 'block' },
    '& tbody tr': { display: 'flex', flexWrap: 'wrap', columnGap: '4', py: '2', borderTopWidth: '1px' },
    '& tr td': { p: '0', minW: '0', borderTopWidth: '0', _empty: { display: 'none' } },
    '& td:first-of-type': { w: 'full', fontWeight: 'semibold' },
    '& td + td::before': { content: 'attr(data-label)', me: '1.5', fontSize: 'xs', color: 'fg.muted' },
  },
};

function Contents({ topic }: { topic: string }): ReactElement {
  const { help } = useOutsideLinks();
  const navigate = useNavigate();
  const groups = Object.entries(CONTENTS).map(([heading, titles]) => ({
    heading,
    options: Object.entries(titles),
  }));
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    const list = nav.current!;
    const { offsetTop, offsetHeight } = list.querySelector<HTMLElement>('[aria-current]')!;
    // `scrollIntoView` would move the page too.
    const shownHeight = Math.min(list.clientHeight, innerHeight - list.getBoundingClientRect().top);
    if (offsetTop < list.scrollTop || offsetTop + offsetHeight > list.scrollTop + shownHeight)
      list.scrollTop = offsetTop - shownHeight / 2;
  }, [topic]);

  return (
    <Box
      ref={nav}
      as="nav"
      aria-label="Help topics"
      flexShrink="0"
      position="sticky"
      top="var(--chakra-sizes-top-bar)"
      zIndex="1"
      // The padding leaves room for focus rings, and on a phone covers the text that passes under it.
      m="-2"
      p="2"
      bg="bg.page"
      md={{
        w: '56',
        maxH: 'calc(100dvh - {sizes.topBar} - {spacing.6})',
        overflowY: 'auto',
        scrollbarWidth: 'thin',
      }}
    >
      <Select
        label="Topic"
        hideFrom="md"
        fieldStyle={{ bg: 'bg.panel' }}
        value={topic}
        options={groups}
        onChange={(chosen) => void navigate(`${help}/${chosen}`)}
      />
      <Stack hideBelow="md" gap="3" pb="14">
        {groups.map(({ heading, options }) => (
          <Stack key={heading} gap="0">
            <Text px="2.5" py="1" fontSize="xs" fontWeight="semibold" color="fg.muted">
              {heading}
            </Text>
            {options.map(([key, title]) => (
              <Button
                key={key}
                asChild
                size="xs"
                h="7"
                fontSize="sm"
                fontWeight="normal"
                variant="ghost"
                colorPalette="gray"
                justifyContent="start"
                _currentPage={{ bg: 'brand.subtle', color: 'brand.fg' }}
              >
                <Link to={`${help}/${key}`} aria-current={key === topic ? 'page' : undefined}>
                  {title}
                </Link>
              </Button>
            ))}
          </Stack>
        ))}
      </Stack>
    </Box>
  );
}

export function HelpPage(): ReactElement {
  const { topic = FIRST_TOPIC } = useParams();
  const { help } = useOutsideLinks();
  const { hash, key: visit } = useLocation();
  const hasAnchor = hash !== '';
  // Following any link ends the search, and going back returns to it.
  const [typed, setTyped] = useState({ visit, search: '' });
  const search = typed.visit === visit ? typed.search : '';
  const article = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!hasAnchor) article.current?.scrollIntoView();
  }, [topic, hasAnchor]);

  if (!titleOf(topic)) return <Navigate to={help} replace />;
  return (
    <Page
      title="Help"
      actions={
        <SearchField
          label="Search the manual"
          value={search}
          onChange={(text) => setTyped({ visit, search: text })}
        />
      }
    >
      <Flex direction={{ base: 'column', md: 'row' }} gap={{ base: '4', md: '6' }} align={{ md: 'start' }}>
        <Contents topic={topic} />
        <Panel
          ref={article}
          as="article"
          flex="1"
          minW="0"
          maxW="4xl"
          p={{ base: '4', md: '8' }}
          scrollMarginTop="64"
          css={PROSE}
        >
          {search.trim() ? (
            <SearchResults search={search} />
          ) : topic === CONTACTS ? (
            <Contacts />
          ) : (
            <ManualPage topic={topic} />
          )}
        </Panel>
      </Flex>
    </Page>
  );
}

/** The same pages for somebody who is in no workspace. */
export function StandaloneHelpPage(): ReactElement {
  return (
    <>
      <Flex
        as="header"
        position="sticky"
        top="0"
        zIndex="docked"
        h="topBar"
        px="4"
        align="center"
        borderBottomWidth="1px"
        bg="bg.panel"
      >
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
