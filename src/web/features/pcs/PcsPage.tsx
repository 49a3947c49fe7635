import { Flex, Heading, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Provider } from 'jotai';
import type { ReactElement } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { Suite } from '../../../contracts/simulations';
import { useTitle } from '../../ui/Page';
import { Select } from '../../ui/Select';
import { Pending } from '../../ui/states';
import { listQuery, suitesQuery } from '../simulation-requests';
import { useWorkspace } from '../workspaces';
import { FIRST_RUN, keyOfSuite, runQuery } from './runs';
import { Workbench } from './Workbench';

const TITLE = 'Plasma Control System';

export function PcsPage(): ReactElement {
  const suites = useQuery(suitesQuery(useWorkspace().id));
  useTitle(TITLE);
  return suites.data ? <ChosenRun suites={suites.data} /> : <Pending query={suites} subject="the twins" />;
}

function ChosenRun({ suites }: { suites: Suite[] }): ReactElement {
  const { id: workspaceId } = useWorkspace();
  const [search, setSearch] = useSearchParams();
  const key = search.get('run') ?? FIRST_RUN;
  const run = useQuery(runQuery(workspaceId, suites, key));
  const simulations = useQuery(listQuery(workspaceId, 1)).data?.results ?? [];
  const options = [
    { heading: 'Newest simulations', options: simulations.map(({ id, name }) => [id, name] as const) },
    {
      heading: 'Presets',
      options: suites.map(
        (suite) => [keyOfSuite(suite), `${suite.digital_twin.name}: ${suite.preset.name}`] as const,
      ),
    },
  ];
  return (
    <Stack
      p="4"
      gap="3"
      flex="1"
      minH="0"
      h={{ lg: 'calc(100dvh - {sizes.topBar})' }}
      maxH={{ lg: 'calc(100dvh - {sizes.topBar})' }}
    >
      <Flex align="center" gap="4" wrap="wrap">
        <Heading as="h1" size="lg">
          {TITLE}
        </Heading>
        <Select
          label="Run"
          maxW="sm"
          value={key}
          placeholder={run.data?.name}
          options={options}
          onChange={(chosen) => setSearch({ run: chosen })}
        />
      </Flex>
      {run.data ? (
        // A store of its own, so that no other page's input and run are this one's.
        <Provider key={key}>
          <Workbench {...run.data} storageKey={`${workspaceId}/${key}`} />
        </Provider>
      ) : (
        <Pending query={run} subject="this run" />
      )}
    </Stack>
  );
}
