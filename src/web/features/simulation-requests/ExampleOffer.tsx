import { Button, type ButtonProps } from '@chakra-ui/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router-dom';
import { listFiles } from '../../../contracts/files';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { Offer, TryButton, TryOffer } from '../../ui/TryOffer';
import { useWorkspace } from '../workspaces';
import { listQuery, presetInput, submitSimulation, suitesQuery } from './queries';

/** Starts the first preset of the first twin as it is, and leads to the list. */
export function ExampleButton(look: ButtonProps): ReactElement {
  const workspaceId = useWorkspace().id;
  const navigate = useNavigate();
  const start = useMutation({
    async mutationFn() {
      const suite = (await queryClient.fetchQuery(suitesQuery(workspaceId))).find(
        ({ available }) => available,
      );
      if (!suite) throw new Error('This simulation is not available at the moment.');
      const request = {
        digital_twin: suite.digital_twin.id,
        type: suite.simulation_type.id,
        simulator: suite.simulator.id,
        preset: suite.preset.id,
      };
      await submitSimulation(workspaceId, request, JSON.stringify(await presetInput(workspaceId, suite)));
      await navigate(`/app/${workspaceId}/simulations`);
    },
  });
  return (
    <Button size="sm" loading={start.isPending} onClick={() => start.mutate()} {...look}>
      <Sparkles /> Run an example
    </Button>
  );
}

/** An example run where the workspace is empty and may be written to, and otherwise the Try page. */
export function ExampleOffer(): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const enabled = canWrite(role);
  const simulations = useQuery({ ...listQuery(workspaceId, 1), refetchInterval: false, enabled });
  const files = useQuery({
    queryKey: [...queryKeys.files(workspaceId), 'count'],
    queryFn: async ({ signal }) =>
      (await call(listFiles, { params: { workspaceId }, query: { page_size: 1 }, signal })).count,
    enabled,
  });
  const isEmpty = enabled && simulations.data?.count === 0 && files.data === 0;
  if (!isEmpty) return <TryOffer isHidden={simulations.isLoading || files.isLoading} />;
  return (
    <Offer
      title="Start with an example"
      actions={
        <>
          <ExampleButton />
          <TryButton variant="outline" />
        </>
      }
    >
      This workspace is empty. One click runs a heated DIII-D discharge, and in a few seconds its graphs are
      here to explore.
    </Offer>
  );
}
