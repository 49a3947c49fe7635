import { Button, Center, EmptyState, Flex, Spinner, Text } from '@chakra-ui/react';
import type { UseQueryResult } from '@tanstack/react-query';
import { TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';

export function Loading({ label = 'Loading…' }: { label?: string }): ReactElement {
  return (
    // It fades in late, so that a quick answer shows no flicker.
    <Center role="status" flex="1" gap="2" py="10" color="fg.muted" animation="fade-in 150ms 200ms backwards">
      <Spinner size="sm" />
      <Text>{label}</Text>
    </Center>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}

/** Stands where content is missing, and names what to do next. */
export function Empty({ icon: Icon, title, children, actions }: EmptyProps): ReactElement {
  return (
    <EmptyState.Root size="sm" py="10">
      <EmptyState.Content textAlign="center" gap="2" maxW="lg" mx="auto">
        <Center boxSize="12" mb="2" rounded="full" bg="bg.muted" color="fg.muted">
          <Icon size={22} />
        </Center>
        <EmptyState.Title as="h2">{title}</EmptyState.Title>
        {children && <EmptyState.Description fontSize="sm">{children}</EmptyState.Description>}
        {actions && (
          <Flex gap="2" mt="2" wrap="wrap" justify="center">
            {actions}
          </Flex>
        )}
      </EmptyState.Content>
    </EmptyState.Root>
  );
}

export function Failure({
  title,
  error,
  onRetry,
}: {
  title: string;
  error: Error;
  onRetry(): void;
}): ReactElement {
  const retry = (
    <Button size="sm" variant="outline" onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <Center role="alert" flex="1">
      <Empty icon={TriangleAlert} title={title} actions={retry}>
        {error.message}
      </Empty>
    </Center>
  );
}

/** What to show while a query has no data. `subject` completes "Could not load …". */
export function Pending({ query, subject }: { query: UseQueryResult; subject: string }): ReactElement {
  if (query.error && !query.isFetching) {
    return (
      <Failure title={`Could not load ${subject}`} error={query.error} onRetry={() => void query.refetch()} />
    );
  }
  return <Loading label={query.failureCount > 0 ? 'The server does not answer. Trying again…' : undefined} />;
}
