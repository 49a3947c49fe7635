import { Button } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { changePassword } from '../../../contracts/auth';
import { call } from '../../api/client';
import { Modal } from '../../ui/Modal';
import { TextField } from '../../ui/TextField';
import { notify } from '../../ui/toaster';
import { useForm } from '../../ui/useForm';
import { PASSWORD_HELP } from './RegisterPage';

export function ChangePasswordDialog({ onClose }: { onClose(): void }): ReactElement {
  const form = useForm({
    schema: changePassword.body,
    initial: { current_password: '', password: '' },
    async send(body) {
      await call(changePassword, { body });
      notify('success', 'Password changed', 'Your other browsers are logged out.');
      onClose();
    },
  });
  const submit = (
    <Button type="submit" size="sm" loading={form.isSending}>
      Change password
    </Button>
  );
  return (
    <Modal title="Change password" size="sm" actions={submit} onSubmit={form.submit} onClose={onClose}>
      <TextField
        label="Current password"
        type="password"
        autoComplete="current-password"
        {...form.field('current_password')}
      />
      <TextField
        label="New password"
        type="password"
        autoComplete="new-password"
        help={PASSWORD_HELP}
        {...form.field('password')}
      />
    </Modal>
  );
}
