import { Button, Flex, Heading, Link, Spacer, Stack, Text } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { ColourModeButton } from '../../ui/ColourModeButton';
import { InlineAlert } from '../../ui/InlineAlert';
import { Panel, useTitle } from '../../ui/Page';
import { TryOffer } from '../../ui/TryOffer';
import type { Form } from '../../ui/useForm';
import { Wordmark } from '../../ui/Wordmark';

interface AccountLayoutProps {
  title: string;
  /** Puts the simulator that needs no account before the form. */
  offersTry?: boolean;
  footer?: ReactNode;
  children: ReactNode;
}

export function AccountLayout({ title, offersTry, footer, children }: AccountLayoutProps): ReactElement {
  useTitle(title);
  return (
    <Flex direction="column" flex="1">
      <Flex as="header" h="14" px="4" gap="2" align="center">
        <Wordmark to="/" />
        <Spacer />
        <Button asChild size="sm" variant="ghost" colorPalette="gray">
          <RouterLink to="/help">Help</RouterLink>
        </Button>
        <ColourModeButton />
      </Flex>
      <Flex
        as="main"
        flex="1"
        direction={{ base: 'column', lg: 'row' }}
        align="center"
        justify="center"
        gap={{ base: '6', lg: '16' }}
        p="4"
        pb="16"
      >
        {offersTry && (
          <Stack gap="4" w="full" maxW={{ base: 'md', lg: 'lg' }}>
            <Text
              fontSize={{ base: '2xl', lg: '4xl' }}
              fontWeight="bold"
              lineHeight="1.15"
              letterSpacing="tight"
            >
              Tokamak data and simulation, in one place
            </Text>
            <Text fontSize="md" color="fg.muted" mb="2" hideBelow="lg">
              Keep HDF5 files in workspaces that you share with your group, on a server of your own.
            </Text>
            <TryOffer />
          </Stack>
        )}
        <Panel w="full" maxW="md" p={{ base: '6', md: '8' }} shadow="xs">
          <Stack gap="4">
            <Heading as="h1" size="xl">
              {title}
            </Heading>
            {children}
            {footer && (
              <Text color="fg.muted" textAlign="center">
                {footer}
              </Text>
            )}
          </Stack>
        </Panel>
      </Flex>
    </Flex>
  );
}

interface AccountFormProps {
  form: Pick<Form<string, unknown>, 'submit' | 'failure' | 'isSending'>;
  action: string;
  children: ReactNode;
}

export function AccountForm({ form, action, children }: AccountFormProps): ReactElement {
  return (
    <Stack asChild gap="4">
      <form noValidate onSubmit={form.submit}>
        {children}
        {form.failure && <InlineAlert status="error" title={form.failure.message} />}
        <Button type="submit" loading={form.isSending} loadingText={action}>
          {action}
        </Button>
      </form>
    </Stack>
  );
}

export function TextLink({ to, children }: { to: string; children: ReactNode }): ReactElement {
  return (
    <Link asChild variant="underline">
      <RouterLink to={to}>{children}</RouterLink>
    </Link>
  );
}
