import { Box, Button, Checkbox, Flex, Heading, SimpleGrid, Spacer, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download, Gauge, Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { BenchReport, BenchResults } from '../../../model/platform/benchmark';
import { VERSION } from '../../../model/platform/version';
import { ColourModeButton } from '../../ui/ColourModeButton';
import { InlineAlert } from '../../ui/InlineAlert';
import { Page, Panel } from '../../ui/Page';
import { saveFile } from '../../ui/saveFile';
import { Empty, Pending } from '../../ui/states';
import { Wordmark } from '../../ui/Wordmark';
import { readHardware } from './hardware';
import { Machine } from './Machine';
import { PARTS, type Part } from './parts';
import { Results } from './Results';
import { RunDialog } from './RunDialog';

const NO_RESULTS: BenchResults = { comparisons: [], timings: [], rates: [], notes: [] };

export function BenchPage(): ReactElement {
  const [search] = useSearchParams();
  const [chosen, setChosen] = useState(() => search.get('only')?.split(',') ?? PARTS.map(({ key }) => key));
  const [processor, setProcessor] = useState('');
  const [running, setRunning] = useState<Part[] | null>(null);
  const [results, setResults] = useState(NO_RESULTS);
  const [ending, setEnding] = useState<Pick<BenchReport, 'measuredAt' | 'isComplete'> | null>(null);
  const query = useQuery({
    queryKey: ['hardware'],
    queryFn: readHardware,
    staleTime: Infinity,
    networkMode: 'always',
  });
  const hardware = query.data && { processor, ...query.data };
  const parts = PARTS.filter(({ key }) => chosen.includes(key));

  function start(): void {
    setResults(NO_RESULTS);
    setEnding(null);
    setRunning(parts);
  }

  function download(): void {
    if (!ending || !hardware) return;
    const report: BenchReport = {
      format: 'separatrix-bench',
      version: 1,
      release: VERSION,
      ...ending,
      hardware,
      ...results,
    };
    saveFile(
      new Blob([JSON.stringify(report, null, 2)], { type: 'application/json' }),
      `separatrix-bench-${ending.measuredAt.slice(0, 10)}.json`,
    );
  }

  const actions = (
    <Flex gap="2" wrap="wrap">
      <Button size="sm" variant="outline" colorPalette="gray" disabled={!ending} onClick={download}>
        <Box asChild hideBelow="sm">
          <Download />
        </Box>{' '}
        Download JSON
      </Button>
      <Button size="sm" disabled={!hardware || parts.length === 0} onClick={start}>
        <Play /> Run the benchmarks
      </Button>
    </Flex>
  );
  return (
    <Box minH="100dvh" bg="bg.page" fontVariantNumeric="normal">
      <Flex as="header" align="center" h="topBar" px="4" bg="bg.panel" borderBottomWidth="1px">
        <Wordmark to="/" />
        <Spacer />
        <ColourModeButton />
      </Flex>
      <Box as="main" maxW="5xl" mx="auto" data-finished={ending ? '' : undefined}>
        <Page title="Benchmarks" actions={actions}>
          <Text color="fg.muted">
            Measure Separatrix beside its peers, in this browser. All of it takes about two minutes, and
            nothing is sent anywhere.
          </Text>
          {ending?.isComplete === false && (
            <InlineAlert status="info" title="The run was cancelled. This is what it had measured." />
          )}
          <Results {...results} />
          <SimpleGrid columns={{ base: 1, md: 2 }} gap="4">
            <Panel p="4">
              <Heading as="h2" size="sm" mb="3">
                What to measure
              </Heading>
              <Stack gap="2.5">
                {PARTS.map(({ key, title, about }) => (
                  <Checkbox.Root
                    key={key}
                    size="sm"
                    alignItems="start"
                    checked={chosen.includes(key)}
                    onCheckedChange={({ checked }) =>
                      setChosen(checked ? [...chosen, key] : chosen.filter((each) => each !== key))
                    }
                  >
                    <Checkbox.HiddenInput />
                    <Checkbox.Control mt="0.5" />
                    <Checkbox.Label>
                      {title}
                      <Text as="span" display="block" fontSize="xs" fontWeight="normal" color="fg.muted">
                        {about}
                      </Text>
                    </Checkbox.Label>
                  </Checkbox.Root>
                ))}
              </Stack>
            </Panel>
            <Panel p="4">
              {hardware ? (
                <Machine hardware={hardware} onProcessor={setProcessor} />
              ) : (
                <Pending query={query} subject="this machine’s details" />
              )}
            </Panel>
          </SimpleGrid>
          {!ending && !running && (
            <Empty icon={Gauge} title="Run the benchmarks to see this machine’s results" />
          )}
        </Page>
      </Box>
      {running && (
        <RunDialog
          parts={running}
          onResults={({ comparisons = [], timings = [], rates = [], notes = [] }) =>
            setResults((before) => ({
              comparisons: [...before.comparisons, ...comparisons],
              timings: [...before.timings, ...timings],
              rates: [...before.rates, ...rates],
              notes: [...before.notes, ...notes],
            }))
          }
          onEnd={(isComplete) => {
            setRunning(null);
            setEnding({ measuredAt: new Date().toISOString(), isComplete });
          }}
        />
      )}
    </Box>
  );
}
