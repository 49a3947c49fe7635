import { Flex, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router-dom';
import { register } from '../../../contracts/auth';
import { LIMITS } from '../../../model/platform/limits';
import { call } from '../../api/client';
import { LAST_WORKSPACE_KEY, useSite, useUser } from '../../api/session';
import { remember } from '../../ui/browserStorage';
import { InlineAlert } from '../../ui/InlineAlert';
import { Loading } from '../../ui/states';
import { TextField } from '../../ui/TextField';
import { useForm } from '../../ui/useForm';
import { AccountForm, AccountLayout, TextLink } from './AccountLayout';
import { useDestination } from './destination';
import { InviteNotice } from './InviteNotice';
import { startSession, useInviteDetails } from './queries';
import { ResendButton } from './ResendButton';

export const PASSWORD_HELP = `At least ${LIMITS.passwordMinLength} characters`;

export function RegisterPage(): ReactElement {
  const { next, invite, search } = useDestination();
  const inviteDetails = useInviteDetails(invite);
  const invitedTo = inviteDetails.data?.workspace.id;
  const site = useSite();
  const user = useUser();
  const form = useForm({
    schema: register.body,
    initial: { first_name: '', last_name: '', organization: '', email: '', password: '' },
    showsOwnError: true,
    async send(person) {
      const account = await call(register, { body: { ...person, invite: invitedTo && invite } });
      // The log-in then leads there, however it is reached.
      if (invitedTo) remember(LAST_WORKSPACE_KEY, invitedTo);
      if (!account.verification_required) await startSession(person.email, person.password);
      return account;
    },
  });

  if (user && !form.isSending) {
    // Registering has accepted the invite already.
    const home = invitedTo ? `/app/${invitedTo}` : '/app';
    return <Navigate to={form.result && invite ? home : next} replace />;
  }
  if (form.result?.verification_required) {
    return (
      <AccountLayout title="Check your mail" footer={<TextLink to="/app/login">Back to the log-in</TextLink>}>
        <Text overflowWrap="anywhere">
          We sent a link to <b>{form.result.email}</b>. Open it to finish creating your account.
        </Text>
        <ResendButton email={form.result.email} />
      </AccountLayout>
    );
  }

  const footer = (
    <>
      Have an account? <TextLink to={`/app/login${search}`}>Log in</TextLink>
    </>
  );
  return (
    <AccountLayout title="Create an account" footer={footer}>
      <InviteNotice invite={inviteDetails} />
      {inviteDetails.isLoading ? (
        <Loading />
      ) : site?.invite_required && !invitedTo && !form.isSending ? (
        <InlineAlert status="info" title="Registration is by invite">
          Ask the owner of a workspace on this server for an invite link.
        </InlineAlert>
      ) : (
        <AccountForm form={form} action="Create account">
          <Flex gap="4" direction={{ base: 'column', sm: 'row' }}>
            <TextField label="First name" autoComplete="given-name" autoFocus {...form.field('first_name')} />
            <TextField label="Last name" optional autoComplete="family-name" {...form.field('last_name')} />
          </Flex>
          <TextField
            label="Organization"
            optional
            autoComplete="organization"
            {...form.field('organization')}
          />
          <TextField label="E-mail" type="email" autoComplete="username" {...form.field('email')} />
          <TextField
            label="Password"
            type="password"
            autoComplete="new-password"
            help={PASSWORD_HELP}
            {...form.field('password')}
          />
        </AccountForm>
      )}
    </AccountLayout>
  );
}
