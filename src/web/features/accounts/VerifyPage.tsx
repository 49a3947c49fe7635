import { Button } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link as RouterLink, useSearchParams } from 'react-router-dom';
import { verifyEmail } from '../../../contracts/auth';
import { call } from '../../api/client';
import { retryUpTo } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { LAST_WORKSPACE_KEY } from '../../api/session';
import { remember } from '../../ui/browserStorage';
import { InlineAlert } from '../../ui/InlineAlert';
import { Loading } from '../../ui/states';
import { AccountLayout } from './AccountLayout';

export function VerifyPage(): ReactElement {
  const token = useSearchParams()[0].get('token') ?? '';
  const { data, error, isPaused } = useQuery({
    queryKey: queryKeys.verification(token),
    async queryFn() {
      const account = await call(verifyEmail, { query: { token } });
      // The mail may be opened on another device than the invite was.
      if (account.invited_to) remember(LAST_WORKSPACE_KEY, account.invited_to);
      return account;
    },
    retry: retryUpTo(3),
    networkMode: 'online',
    staleTime: Infinity,
  });
  return (
    <AccountLayout title="Confirm your e-mail">
      {data && <InlineAlert status="success" title={`${data.email} is confirmed.`} />}
      {error && (
        <InlineAlert status="error" title={error.message}>
          Log in to ask for a new link.
        </InlineAlert>
      )}
      {data || error ? (
        <Button asChild>
          <RouterLink to="/app/login">Log in</RouterLink>
        </Button>
      ) : (
        <Loading label={isPaused ? 'Waiting for a connection…' : 'Confirming…'} />
      )}
    </AccountLayout>
  );
}
