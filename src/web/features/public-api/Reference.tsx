import { Accordion, Badge, Box, Button, Flex, Grid, Heading, Spacer, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { ExternalLink, SearchX } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { readOpenApi } from '../../../contracts/site';
import { call } from '../../api/client';
import { IN_NEW_TAB } from '../../ui/outsideLinks';
import { Panel } from '../../ui/Page';
import { SearchField } from '../../ui/SearchField';
import { Empty, Pending } from '../../ui/states';
import { groupOperations, type Field, type OpenApiDocument, type Operation } from './openApi';

const METHOD_COLOURS: Record<string, string> = { GET: 'brand', POST: 'green', DELETE: 'red' };

function FieldRow({ name, type, isRequired, note }: Field): ReactElement {
  return (
    <Grid
      as="li"
      templateColumns={{ md: '2fr 1fr 3fr' }}
      columnGap="4"
      py="1.5"
      borderTopWidth="1px"
      fontSize="xs"
      overflowWrap="anywhere"
    >
      <Text fontFamily="mono">
        {name}{' '}
        {isRequired && (
          <Badge size="xs" colorPalette="gray" fontFamily="body">
            required
          </Badge>
        )}
      </Text>
      <Text fontFamily="mono" color="fg.muted">
        {type}
      </Text>
      <Text color="fg.muted">{note}</Text>
    </Grid>
  );
}

function OperationItem({ method, path, summary, description, sections }: Operation): ReactElement {
  return (
    <Accordion.Item value={method + path} px="4" _last={{ borderBottomWidth: '0' }}>
      <Accordion.ItemTrigger cursor="pointer" textAlign="start" fontWeight="normal">
        <Badge
          colorPalette={METHOD_COLOURS[method] ?? 'purple'}
          w="16"
          justifyContent="center"
          flexShrink="0"
        >
          {method}
        </Badge>
        <Box flex="1" minW="0">
          <Text fontFamily="mono" fontSize="xs" overflowWrap="anywhere">
            {path.split(/(?<=\/)/).map((segment, i) => (
              <Fragment key={i}>
                {segment}
                <wbr />
              </Fragment>
            ))}
          </Text>
          <Text fontSize="xs" color="fg.muted">
            {summary}
          </Text>
        </Box>
        <Accordion.ItemIndicator />
      </Accordion.ItemTrigger>
      <Accordion.ItemContent>
        <Accordion.ItemBody as={Stack} gap="3">
          <Text fontSize="xs" overflowWrap="anywhere">
            {description}
          </Text>
          {sections.map(({ title, fields }) => (
            <div key={title}>
              <Text fontSize="xs" fontWeight="semibold" mb="1">
                {title}
              </Text>
              <ul>
                {fields.map((field, i) => (
                  <FieldRow key={i} {...field} />
                ))}
              </ul>
            </div>
          ))}
        </Accordion.ItemBody>
      </Accordion.ItemContent>
    </Accordion.Item>
  );
}

export function Reference(): ReactElement {
  const [search, setSearch] = useState('');
  const document = useQuery({
    queryKey: ['openapi'],
    queryFn: () => call(readOpenApi, {}),
    staleTime: Infinity,
  });
  if (!document.data) return <Pending query={document} subject="the API reference" />;
  const groups = groupOperations(document.data as OpenApiDocument, search);
  return (
    <Stack gap="4">
      <Flex gap="2" wrap="wrap">
        <SearchField label="Search routes" value={search} onChange={setSearch} />
        <Spacer hideBelow="sm" />
        <Button asChild size="sm" variant="outline">
          <a href="/openapi.json" {...IN_NEW_TAB}>
            OpenAPI document <ExternalLink />
          </a>
        </Button>
      </Flex>
      {groups.length === 0 && <Empty icon={SearchX} title="No route matches that search" />}
      {groups.map(([title, operations]) => (
        <section key={title}>
          <Heading as="h2" size="sm" mb="2">
            {title}
          </Heading>
          <Panel>
            <Accordion.Root multiple lazyMount size="sm">
              {operations.map((operation) => (
                <OperationItem key={operation.method + operation.path} {...operation} />
              ))}
            </Accordion.Root>
          </Panel>
        </section>
      ))}
    </Stack>
  );
}
