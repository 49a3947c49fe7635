import { Alert } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

interface InlineAlertProps {
  status: 'error' | 'warning' | 'info' | 'success';
  title: string;
  children?: ReactNode;
}

export function InlineAlert({ status, title, children }: InlineAlertProps): ReactElement {
  return (
    <Alert.Root role={status === 'error' ? 'alert' : 'status'} status={status}>
      <Alert.Indicator />
      <Alert.Content minW="0" overflowWrap="anywhere">
        <Alert.Title>{title}</Alert.Title>
        {children && <Alert.Description>{children}</Alert.Description>}
      </Alert.Content>
    </Alert.Root>
  );
}
