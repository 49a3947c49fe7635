import { Alert, CloseButton, Flex, List } from '@chakra-ui/react';
import { motion, useReducedMotion } from 'framer-motion';
import type { ReactElement, ReactNode } from 'react';

interface NoticeProps {
  status: 'error' | 'warning' | 'info';
  title: string;
  lines?: readonly string[];
  actions?: ReactNode;
  onClose?(): void;
}

const MOST_LINES = 20;

/** A message across the top of a view. Inside `AnimatePresence` it also fades out. */
export function Notice({ status, title, lines = [], actions, onClose }: NoticeProps): ReactElement {
  const shown =
    lines.length > MOST_LINES
      ? [...lines.slice(0, MOST_LINES), `… and ${lines.length - MOST_LINES} more`]
      : lines;
  const hidden = { opacity: 0, y: useReducedMotion() ? 0 : -6 };
  return (
    <motion.div initial={hidden} animate={{ opacity: 1, y: 0 }} exit={hidden} transition={{ duration: 0.12 }}>
      <Alert.Root
        role={status === 'error' ? 'alert' : 'status'}
        aria-label={title}
        status={status}
        size="sm"
        variant="surface"
        py="2"
      >
        <Alert.Indicator />
        <Alert.Content gap="0.5" minW="0">
          <Alert.Title>{title}</Alert.Title>
          {shown.length > 0 && (
            <List.Root
              tabIndex={0}
              maxH={{ lg: '6.5rem' }}
              overflowY="auto"
              listStyle={shown.length > 1 ? 'disc inside' : 'none'}
              overflowWrap="anywhere"
            >
              {shown.map((line, index) => (
                <List.Item key={index}>{line}</List.Item>
              ))}
            </List.Root>
          )}
          {actions && (
            <Flex gap="2" mt="1" wrap="wrap">
              {actions}
            </Flex>
          )}
        </Alert.Content>
        {onClose && <CloseButton aria-label="Dismiss" size="2xs" my="-1" onClick={onClose} />}
      </Alert.Root>
    </motion.div>
  );
}
