import { Box, Highlight, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Empty, Pending } from '../../ui/states';
import { loadText, MANUAL_TOPICS, titleOf } from './manual';
import { findSections, sectionsOf, type Section } from './search';

async function loadSections(): Promise<Section[]> {
  const pages = await Promise.all(
    MANUAL_TOPICS.map(async (topic) => sectionsOf(topic, await loadText(topic))),
  );
  return pages.flat();
}

export function SearchResults({ words }: { words: string[] }): ReactElement {
  const { help } = useOutsideLinks();
  const sections = useQuery({ queryKey: ['manual sections'], queryFn: loadSections, staleTime: Infinity });
  if (!sections.data) return <Pending query={sections} subject="the manual" />;
  const found = findSections(sections.data, words);
  if (found.length === 0) return <Empty icon={SearchX} title="Nothing found" />;
  return (
    <Stack role="list" aria-label="Search results" gap="4">
      {found.map(({ topic, heading, anchor, text }) => (
        <Box role="listitem" key={`${topic}#${anchor}`}>
          <Link to={{ pathname: `${help}/${topic}`, hash: anchor }}>
            {titleOf(topic)}
            {anchor && ` › ${heading}`}
          </Link>
          <Text as="div" color="fg.muted">
            <Highlight
              query={words}
              ignoreCase
              matchAll
              styles={{ color: 'fg', fontWeight: 'semibold', whiteSpace: 'normal' }}
            >
              {text}
            </Highlight>
          </Text>
        </Box>
      ))}
    </Stack>
  );
}
