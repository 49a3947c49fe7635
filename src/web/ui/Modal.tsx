import { Button, CloseButton, Dialog, Portal, Stack } from '@chakra-ui/react';
import { useEffect, useRef, type FormEvent, type ReactElement, type ReactNode } from 'react';

interface ModalProps {
  title: string;
  size?: 'sm' | 'md' | 'lg' | 'xl';
  role?: 'dialog' | 'alertdialog';
  /** The buttons after Cancel. Without any, the dialog has no footer. */
  actions?: ReactNode;
  /** Makes the dialog a form. */
  onSubmit?(event: FormEvent<HTMLFormElement>): void;
  onClose(): void;
  children: ReactNode;
}

/** A dialog can delete the control that opened it, which leaves the focus nowhere to return to. */
function rescueFocus(): void {
  if (document.activeElement === document.body)
    document.querySelector('main')?.focus({ preventScroll: true });
}

/** A dialog that is open for as long as it is rendered. */
export function Modal({
  title,
  size = 'md',
  role,
  actions,
  onSubmit,
  onClose,
  children,
}: ModalProps): ReactElement {
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => () => void setTimeout(rescueFocus), []);
  const Frame = onSubmit ? 'form' : 'div';
  return (
    <Dialog.Root
      open
      size={size}
      role={role}
      initialFocusEl={() =>
        content.current?.querySelector<HTMLElement>(
          'input[type=text], input[type=password], [data-cancel]',
        ) ?? content.current
      }
      // A stray click must not throw away what was typed, nor may a click on an error's toast.
      closeOnInteractOutside={!onSubmit}
      persistentElements={[() => document.querySelector('[data-scope=toast][data-part=group]')]}
      onOpenChange={({ open }) => open || onClose()}
    >
      <Portal>
        <Dialog.Backdrop />
        <Dialog.Positioner px="4">
          <Dialog.Content ref={content} maxW={size === 'xl' ? '6xl' : undefined}>
            <Frame {...(onSubmit && { onSubmit: onSubmit as (event: FormEvent) => void, noValidate: true })}>
              <Dialog.Header pe="12">
                <Dialog.Title overflowWrap="anywhere">{title}</Dialog.Title>
              </Dialog.Header>
              <Dialog.Body>
                <Stack gap="4">{children}</Stack>
              </Dialog.Body>
              {actions && (
                <Dialog.Footer>
                  <Button data-cancel size="sm" variant="outline" colorPalette="gray" onClick={onClose}>
                    Cancel
                  </Button>
                  {actions}
                </Dialog.Footer>
              )}
            </Frame>
            <Dialog.CloseTrigger asChild top="4" insetEnd="4">
              <CloseButton size="sm" colorPalette="gray" />
            </Dialog.CloseTrigger>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}
