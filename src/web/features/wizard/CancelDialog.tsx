import { Button, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Modal } from '../../ui/Modal';

interface CancelDialogProps {
  onLeave(keepsDraft: boolean): void;
  onClose(): void;
}

export function CancelDialog({ onLeave, onClose }: CancelDialogProps): ReactElement {
  const actions = (
    <>
      <Button size="sm" variant="outline" colorPalette="red" onClick={() => onLeave(false)}>
        Delete draft
      </Button>
      <Button size="sm" onClick={() => onLeave(true)}>
        Keep draft
      </Button>
    </>
  );
  return (
    <Modal title="Leave without starting?" role="alertdialog" actions={actions} onClose={onClose}>
      <Text>A draft that you keep stays in this browser, and is listed on the Simulations page.</Text>
    </Modal>
  );
}
