import { Box } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { logIn } from '../../../contracts/auth';
import { hasCode } from '../../api/client';
import { useUser } from '../../api/session';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import { AccountForm, AccountLayout, TextLink } from './AccountLayout';
import { useDestination } from './destination';
import { InviteNotice } from './InviteNotice';
import { startSession, useInviteDetails } from './queries';
import { ResendButton } from './ResendButton';

export function LoginPage(): ReactElement {
  const { next, invite, search } = useDestination();
  const inviteDetails = useInviteDetails(invite);
  const user = useUser();
  const form = useForm({
    schema: logIn.body,
    initial: { email: '', password: '' },
    send: ({ email, password }) => startSession(email, password),
    showsOwnError: true,
  });
  if (user) return <Navigate to={next} replace />;

  const footer = (
    <>
      New here? <TextLink to={`/app/register${search}`}>Create an account</TextLink>
    </>
  );
  return (
    <AccountLayout title="Log in" offersTry={!invite} footer={footer}>
      <InviteNotice invite={inviteDetails} />
      <AccountForm form={form} action="Log in">
        <TextField label="E-mail" type="email" autoComplete="username" {...form.field('email')} />
        <TextField
          label="Password"
          type="password"
          autoComplete="current-password"
          {...form.field('password')}
        />
        <Box mt="-2" fontSize="xs" textAlign="end">
          <TextLink to="/app/forgot-password">Forgot it?</TextLink>
        </Box>
      </AccountForm>
      {hasCode(form.failure, 'email_not_verified') && <ResendButton email={form.field('email').value} />}
    </AccountLayout>
  );
}
