import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { logIn } from '../../../contracts/auth';
import { readInvite } from '../../../contracts/collaborators';
import type { ReplyOf } from '../../../contracts/contract';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { welcome } from '../../api/session';

export type InviteDetails = ReplyOf<typeof readInvite>;

export function useInviteDetails(token: string | undefined): UseQueryResult<InviteDetails> {
  return useQuery({
    queryKey: queryKeys.inviteDetails(token ?? ''),
    queryFn: () => call(readInvite, { query: { token: token! } }),
    enabled: token !== undefined,
  });
}

export async function startSession(email: string, password: string): Promise<void> {
  const user = await call(logIn, { body: { email, password } });
  if (welcome(user)) queryClient.setQueryData(queryKeys.user, user);
}
