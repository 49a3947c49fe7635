import {
  Badge,
  Center,
  Flex,
  Heading,
  Link,
  LinkBox,
  LinkOverlay,
  SimpleGrid,
  Stack,
  Text,
} from '@chakra-ui/react';
import {
  ArrowRight,
  ArrowUpRight,
  ChartLine,
  CirclePlay,
  Files,
  GitCompareArrows,
  MessageSquare,
  NotebookPen,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { useSite } from '../../api/session';
import { counted, fullName } from '../../ui/format';
import { IN_NEW_TAB, useOutsideLinks } from '../../ui/outsideLinks';
import { Page, Panel } from '../../ui/Page';
import { ExampleOffer } from '../simulation-requests';
import { useWorkspace, WorkspaceIcon } from '../workspaces';

interface CardProps {
  title: string;
  icon: LucideIcon;
  text: string;
  action: string;
  to: string;
  /** Says why the card leads to less than it promises. */
  caveat?: string;
  isOutside?: boolean;
  /** More links, after the card's own. */
  also?: { action: string; to: string }[];
}

function LinkCard({ title, icon: Icon, text, action, to, caveat, isOutside, also }: CardProps): ReactElement {
  return (
    <LinkBox asChild>
      <Panel
        display="flex"
        flexDirection="column"
        gap="2"
        p="4"
        transition="border-color 120ms"
        _hover={{ borderColor: 'brand.solid' }}
      >
        <Flex align="center" gap="2" color="fg.muted">
          <Icon size={18} />
          <Heading as="h2" size="sm" flex="1" color="fg">
            {title}
          </Heading>
          {caveat && <Badge colorPalette="gray">{caveat}</Badge>}
        </Flex>
        <Text flex="1" color="fg.muted">
          {text}
        </Text>
        <Flex mt="2" columnGap="5" wrap="wrap">
          <LinkOverlay asChild>
            <Link asChild w="fit" fontWeight="medium">
              <RouterLink to={to} {...(isOutside && IN_NEW_TAB)}>
                {action} {isOutside ? <ArrowUpRight size={14} /> : <ArrowRight size={14} />}
              </RouterLink>
            </Link>
          </LinkOverlay>
          {also?.map((link) => (
            <Link key={link.to} asChild position="relative" zIndex="1" fontWeight="medium">
              <RouterLink to={link.to}>
                {link.action} <ArrowRight size={14} />
              </RouterLink>
            </Link>
          ))}
        </Flex>
      </Panel>
    </LinkBox>
  );
}

function Welcome(): ReactElement {
  const { name, description, icon, access, owner, role, collaborators } = useWorkspace();
  const facts = [
    access === 'READONLY' ? 'Public' : 'Private',
    role === 'OWNER' ? 'Owned by you' : `Owned by ${fullName(owner)}`,
    collaborators.length > 1 && counted(collaborators.length, 'collaborator').replace(' ', '\u00a0'),
  ];
  return (
    <Panel display="flex" gap="4" p={{ base: '4', md: '6' }}>
      <Center boxSize="12" flexShrink="0" rounded="lg" bg="brand.subtle" color="brand.fg">
        <WorkspaceIcon name={icon} size={24} />
      </Center>
      <Stack gap="2" minW="0" overflowWrap="anywhere">
        <Heading as="h2" size="lg">
          You&apos;re at the {name}
        </Heading>
        <Text
          flex="1"
          maxH="40"
          overflowY="auto"
          tabIndex={description ? 0 : undefined}
          focusVisibleRing="outside"
          whiteSpace="pre-line"
          color={description ? 'fg' : 'fg.muted'}
        >
          {description ??
            (role === 'OWNER' &&
              'Describe it, invite colleagues or make it public from the ⋯ menu in the top bar.')}
        </Text>
        <Text fontSize="xs" color="fg.muted">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Stack>
    </Panel>
  );
}

export function DashboardPage(): ReactElement {
  const site = useSite();
  const { feedback } = useOutsideLinks();
  return (
    <Page title="Dashboard" hint="The starting point of this workspace: its files, graphs and simulations.">
      <SimpleGrid columns={{ base: 1, lg: 2 }} gap="4">
        <Welcome />
        <ExampleOffer />
      </SimpleGrid>
      <SimpleGrid columns={{ base: 1, md: 2, xl: 3 }} gap="4">
        <LinkCard
          title="Simulations"
          icon={CirclePlay}
          text="Evolve a plasma on a digital replica."
          action="Start new simulation"
          to="simulations/new"
        />
        <LinkCard
          title="Graphs"
          icon={ChartLine}
          text="Plot signals, profiles and flux maps."
          action="Browse graphs"
          to="research/graphs"
        />
        <LinkCard
          title="Files"
          icon={Files}
          text="Find, download and delete HDF5 files."
          action="Manage files"
          to="files"
        />
        <LinkCard
          title="Simulated vs. Experimental"
          icon={GitCompareArrows}
          text="Overlay a measured shot on its simulation."
          action="Compare"
          also={[
            { action: 'Upload data', to: 'files' },
            { action: 'A measured shot', to: 'reconstruct?example' },
          ]}
          to="research/graphs?compare=1"
        />
        <LinkCard
          title="Jupyter"
          icon={NotebookPen}
          text="Work on your data in a notebook."
          action="Explore Jupyter"
          to="jupyter"
          caveat={site?.notebook_url === null ? 'Not set up' : undefined}
        />
        <LinkCard
          title="Feedback"
          icon={MessageSquare}
          text="Report what is wrong, or ask for what is missing."
          action="Share feedback"
          to={feedback}
          isOutside
        />
      </SimpleGrid>
    </Page>
  );
}
