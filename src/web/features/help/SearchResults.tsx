import { Box, Highlight, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { useOutsideLinks } from '../../ui/outsideLinks';
import { Empty, Pending } from '../../ui/states';
import { loadText, MANUAL_TOPICS, titleOf } from './manual';
import { searchOver, type Hit } from './search';
import { sectionsOf } from './sections';

async function loadSearch(): Promise<(search: string) => Hit[]> {
  const pages = await Promise.all(
    MANUAL_TOPICS.map(async (topic) => sectionsOf(topic, await loadText(topic))),
  );
  return searchOver(pages.flat());
}

export function SearchResults({ search }: { search: string }): ReactElement {
  const { help } = useOutsideLinks();
  const index = useQuery({ queryKey: ['manual search'], queryFn: loadSearch, staleTime: Infinity });
  if (!index.data) return <Pending query={index} subject="the manual" />;
  const found = index.data(search);
  if (found.length === 0)
    return (
      <Empty icon={SearchX} title="Nothing found">
        Try fewer or other words, or choose a topic from the list.
      </Empty>
    );
  return (
    <Stack role="list" aria-label="Search results" gap="4">
      {found.map(({ topic, heading, anchor, text, words }) => (
        <Box role="listitem" key={`${topic}#${anchor}`}>
          <Link to={{ pathname: `${help}/${topic}`, hash: anchor }}>
            {titleOf(topic)}
            {anchor && ` › ${heading}`}
          </Link>
          <Text as="div" color="fg.muted">
            <Highlight
              query={words}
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
