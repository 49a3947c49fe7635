import { Code, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { useNavigate, useSearchParams } from 'react-router-dom';
import { requestPasswordReset, resetPassword } from '../../../contracts/auth';
import { call } from '../../api/client';
import { queryClient } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { useSite } from '../../api/session';
import { InlineAlert } from '../../ui/InlineAlert';
import { TextField } from '../../ui/TextField';
import { notify } from '../../ui/toaster';
import { useForm } from '../../ui/useForm';
import { AccountForm, AccountLayout, TextLink } from './AccountLayout';
import { PASSWORD_HELP } from './RegisterPage';

export function ForgotPasswordPage(): ReactElement {
  const site = useSite();
  const form = useForm({
    schema: requestPasswordReset.body,
    initial: { email: '' },
    send: (body) => call(requestPasswordReset, { body }).then(() => body.email),
    showsOwnError: true,
  });
  return (
    <AccountLayout
      title="Reset your password"
      footer={<TextLink to="/app/login">Back to the log-in</TextLink>}
    >
      {site?.mail === false ? (
        <>
          <Text>
            This server sends no mail. Ask its administrator{site.contact_email && ` (${site.contact_email})`}{' '}
            to give you a new password with this command:
          </Text>
          <Code p="3" colorPalette="gray">
            separatrix reset-password YOUR-E-MAIL
          </Code>
        </>
      ) : form.result ? (
        <InlineAlert status="success" title="Check your mail">
          If {form.result} has an account, a link is on its way. It works for an hour.
        </InlineAlert>
      ) : (
        <AccountForm form={form} action="Send me a link">
          <TextField label="E-mail" type="email" autoComplete="username" autoFocus {...form.field('email')} />
        </AccountForm>
      )}
    </AccountLayout>
  );
}

export function ResetPasswordPage(): ReactElement {
  const token = useSearchParams()[0].get('token') ?? '';
  const navigate = useNavigate();
  const form = useForm({
    schema: resetPassword.body.pick({ password: true }),
    initial: { password: '' },
    showsOwnError: true,
    async send({ password }) {
      await call(resetPassword, { body: { token, password } });
      await queryClient.invalidateQueries({ queryKey: queryKeys.user });
      notify('success', 'Password changed', 'Log in with the new one.');
      await navigate('/app/login', { replace: true });
    },
  });
  return (
    <AccountLayout
      title="Choose a new password"
      footer={<TextLink to="/app/forgot-password">Ask for a new link</TextLink>}
    >
      <AccountForm form={form} action="Set password">
        <TextField
          label="New password"
          type="password"
          autoComplete="new-password"
          autoFocus
          help={PASSWORD_HELP}
          {...form.field('password')}
        />
      </AccountForm>
    </AccountLayout>
  );
}
