import { Button } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { resendVerification } from '../../../contracts/auth';
import { call } from '../../api/client';
import { notify } from '../../ui/toaster';

export function ResendButton({ email }: { email: string }): ReactElement {
  const resend = useMutation({
    mutationFn: () => call(resendVerification, { body: { email } }),
    onSuccess: () => notify('success', 'A new link is on its way', email),
  });
  return (
    <Button variant="outline" loading={resend.isPending} onClick={() => resend.mutate()}>
      Send the link again
    </Button>
  );
}
