import { Button, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Navigate, useNavigate } from 'react-router-dom';
import { acceptInvite } from '../../../contracts/collaborators';
import { isPromotion } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useUser } from '../../api/session';
import { Loading } from '../../ui/states';
import { AccountLayout, TextLink } from './AccountLayout';
import { useDestination } from './destination';
import { InviteNotice } from './InviteNotice';
import { LoginPage } from './LoginPage';
import { useInviteDetails } from './queries';

/** Joining shows the user's name and address to the workspace, so merely opening a link must not do it. */
function InvitePage({ token, email }: { token: string; email: string }): ReactElement {
  const details = useInviteDetails(token);
  const navigate = useNavigate();
  const accept = useMutation({
    mutationFn: () => call(acceptInvite, { query: { token } }),
    async onSuccess(workspace) {
      queryClient.removeQueries({ queryKey: queryKeys.workspaces });
      await navigate(`/app/${workspace.id}`, { replace: true });
    },
    onError: () => details.refetch(),
  });
  return (
    <AccountLayout title="Join a workspace" footer={<TextLink to="/app">Go to your workspaces</TextLink>}>
      {details.isPending && <Loading />}
      <InviteNotice invite={details} />
      {details.isSuccess && (
        <>
          {!details.data.held_role && (
            <Text color="fg.muted" overflowWrap="anywhere">
              Its members will see your name and your address, {email}.
            </Text>
          )}
          <Button autoFocus loading={accept.isPending} onClick={() => accept.mutate()}>
            {isPromotion(details.data.held_role, details.data.role) ? 'Accept invite' : 'Open the workspace'}
          </Button>
        </>
      )}
    </AccountLayout>
  );
}

export function LandingPage(): ReactElement {
  const { invite } = useDestination();
  const user = useUser();
  if (!user) return <LoginPage />;
  return invite ? <InvitePage token={invite} email={user.email} /> : <Navigate to="/app" replace />;
}
