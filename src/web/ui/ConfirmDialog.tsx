import { Button, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Modal } from './Modal';

interface ConfirmDialogProps {
  title: string;
  /** The name of the thing at stake. */
  subject: string;
  confirmLabel: string;
  onConfirm(): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

/** Asks before something that cannot be undone, and closes once it is done. */
export function ConfirmDialog({
  title,
  subject,
  confirmLabel,
  onConfirm,
  onClose,
  children,
}: ConfirmDialogProps): ReactElement {
  const action = useMutation({ mutationFn: onConfirm, onSuccess: onClose });
  const confirm = (
    <Button size="sm" colorPalette="red" loading={action.isPending} onClick={() => action.mutate()}>
      {confirmLabel}
    </Button>
  );
  return (
    <Modal title={title} role="alertdialog" actions={confirm} onClose={onClose}>
      <Text px="3" py="2" rounded="md" bg="bg.muted" fontWeight="medium" overflowWrap="anywhere">
        {subject}
      </Text>
      <Text>{children}</Text>
    </Modal>
  );
}
