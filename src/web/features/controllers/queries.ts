import { queryOptions } from '@tanstack/react-query';
import { listControllers, type ControllerSummary } from '../../../contracts/controllers';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';

export const controllersQuery = (workspaceId: string): ReturnType<typeof queryOptions<ControllerSummary[]>> =>
  queryOptions<ControllerSummary[]>({
    queryKey: ['controllers', workspaceId],
    queryFn: ({ signal }) => call(listControllers, { params: { workspaceId }, signal }),
  });

export const refreshControllers = (workspaceId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: controllersQuery(workspaceId).queryKey });
