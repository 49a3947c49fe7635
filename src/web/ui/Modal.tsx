import { Button, CloseButton, Dialog, Portal, Stack } from '@chakra-ui/react';
import { useEffect, useRef, type FormEvent, type ReactElement, type ReactNode } from 'react';
import { isSecondPress } from './doubleClick';

/** Between a dialog's edge and its content. A phone has little width to spare. */
export const MODAL_PADDING = { base: '4', md: '6' };

/** A stray click outside must not throw away what was typed, or a secret that is not shown again. */
const NOT_TO_LOSE = 'form, [data-shown-once]';

interface ModalFrameProps extends Omit<Dialog.RootProps, 'open' | 'onOpenChange' | 'initialFocusEl'> {
  /** The least room round the dialog. */
  margin?: Dialog.PositionerProps['p'];
  contentStyle?: Dialog.ContentProps;
  /** Of the close button from the corner, which sets it level with the title. */
  closeInset?: string;
  /** Selects what takes the focus at first, in place of the dialog itself. */
  firstFocus?: string;
  onClose(): void;
}

/** A dialog can delete the control that opened it, which leaves the focus nowhere to return to. */
function rescueFocus(): void {
  if (document.activeElement === document.body)
    document.querySelector('main')?.focus({ preventScroll: true });
}

/** A dialog that is open for as long as it is rendered, and is empty but for its close button. */
export function ModalFrame({
  margin,
  contentStyle,
  closeInset = '4',
  firstFocus,
  onClose,
  children,
  ...root
}: ModalFrameProps): ReactElement {
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => () => void setTimeout(rescueFocus), []);
  return (
    <Dialog.Root
      open
      initialFocusEl={() =>
        (firstFocus && content.current?.querySelector<HTMLElement>(firstFocus)) || content.current
      }
      // A click on an error's toast is not a click outside.
      persistentElements={[() => document.querySelector('[data-scope=toast][data-part=group]')]}
      onInteractOutside={(event) => {
        if (isSecondPress() || content.current?.querySelector(NOT_TO_LOSE)) event.preventDefault();
      }}
      onOpenChange={({ open }) => open || onClose()}
      {...root}
    >
      <Portal>
        {root.size !== 'full' && <Dialog.Backdrop />}
        <Dialog.Positioner p={margin}>
          <Dialog.Content ref={content} {...contentStyle}>
            {children}
            <Dialog.CloseTrigger asChild top={closeInset} insetEnd={closeInset}>
              <CloseButton size="sm" colorPalette="gray" />
            </Dialog.CloseTrigger>
          </Dialog.Content>
        </Dialog.Positioner>
      </Portal>
    </Dialog.Root>
  );
}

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

/** The usual dialog: a title, a column of content, and buttons. */
export function Modal({
  title,
  size = 'md',
  role,
  actions,
  onSubmit,
  onClose,
  children,
}: ModalProps): ReactElement {
  const Frame = onSubmit ? 'form' : 'div';
  return (
    <ModalFrame
      size={size}
      role={role}
      margin={{ base: '0 0.5rem', md: '0 1rem' }}
      contentStyle={{ maxW: size === 'xl' ? '6xl' : undefined }}
      firstFocus="input[type=text], input[type=password], [data-cancel]"
      onClose={onClose}
    >
      <Frame {...(onSubmit && { onSubmit: onSubmit as (event: FormEvent) => void, noValidate: true })}>
        <Dialog.Header ps={MODAL_PADDING} pe="12">
          <Dialog.Title overflowWrap="anywhere">{title}</Dialog.Title>
        </Dialog.Header>
        <Dialog.Body px={MODAL_PADDING}>
          <Stack gap="4">{children}</Stack>
        </Dialog.Body>
        {actions && (
          // It stays in sight while a tall dialog scrolls.
          <Dialog.Footer
            px={MODAL_PADDING}
            position="sticky"
            bottom="0"
            zIndex="1"
            bg="bg.panel"
            roundedBottom="l3"
          >
            <Button data-cancel size="sm" variant="outline" colorPalette="gray" onClick={onClose}>
              Cancel
            </Button>
            {actions}
          </Dialog.Footer>
        )}
      </Frame>
    </ModalFrame>
  );
}
