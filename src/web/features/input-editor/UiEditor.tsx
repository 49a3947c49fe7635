import { Accordion, Badge, Box, Button, Flex, Spacer, Stack, Text } from '@chakra-ui/react';
import { useReducedMotion } from 'framer-motion';
import { useAtom, useAtomValue } from 'jotai';
import { memo, useRef, type ReactElement } from 'react';
import { isUsed, PARAMETERS, SECTIONS, type ParameterKey } from '../../../formats/nsfsim/parameters';
import type { Machine } from '../../../model/machine';
import { counted } from '../../ui/format';
import { issuesAtom, parametersAtom } from './atoms';
import { LoopFields, SensorFields, SupplyFields } from './ControlFields';
import { DraftController } from './DraftController';
import { FirstStateFields, ModelFields, SourceFields } from './OwnSections';
import { ParameterRow } from './ParameterRow';
import { ProfileTables } from './ProfileTables';
import { sectionOf } from './stepIssues';
import { AveragesTable, HeatingTable, SignalsTable } from './StepSections';
import { viewSettingsAtom } from './viewSettings';

type Section = keyof typeof SECTIONS;

const SECTION_KEYS = Object.keys(SECTIONS) as Section[];
const PARAMETER_KEYS = Object.keys(PARAMETERS) as ParameterKey[];

export function ViewButtons(): ReactElement {
  const [{ showsComments }, change] = useAtom(viewSettingsAtom);
  const look = { size: '2xs', variant: 'ghost', colorPalette: 'gray' } as const;
  return (
    <Flex>
      <Button {...look} onClick={() => change({ showsComments: !showsComments })}>
        {showsComments ? 'Hide comments' : 'Show comments'}
      </Button>
      <Button {...look} onClick={() => change({ expanded: SECTION_KEYS })}>
        Expand all
      </Button>
      <Button {...look} onClick={() => change({ expanded: [] })}>
        Collapse all
      </Button>
    </Flex>
  );
}

export function UiEditor({ machine }: { machine: Machine }): ReactElement {
  const [{ expanded }, change] = useAtom(viewSettingsAtom);
  const sections = useAtomValue(issuesAtom).map(sectionOf);
  const root = useRef<HTMLDivElement>(null);
  const behavior = useReducedMotion() ? 'instant' : 'smooth';

  /** A section near the bottom would otherwise open out of sight. */
  function expand(value: string[]): void {
    change({ expanded: value });
    const opened = SECTION_KEYS.findIndex(
      (section) => value.includes(section) && !expanded.includes(section),
    );
    requestAnimationFrame(() =>
      root.current?.children[opened]?.scrollIntoView({ block: 'nearest', behavior }),
    );
  }

  return (
    <Accordion.Root
      ref={root}
      multiple
      size="sm"
      value={expanded}
      onValueChange={({ value }) => expand(value)}
      containerType="inline-size"
    >
      {SECTION_KEYS.map((section) => {
        const issues = sections.filter((each) => each === section).length;
        return (
          <Accordion.Item key={section} value={section} scrollMarginTop={{ base: '7rem', lg: '0' }}>
            <Accordion.ItemTrigger
              px="3"
              py="2"
              gap="2"
              fontWeight="semibold"
              cursor="pointer"
              _hover={{ bg: 'bg.subtle' }}
              _focusVisible={{ outlineOffset: '-2px' }}
            >
              <Text as="span" textAlign="start">
                {SECTIONS[section]}
              </Text>
              {issues > 0 && <Badge colorPalette="red">{counted(issues, 'issue')}</Badge>}
              <Spacer />
              <Accordion.ItemIndicator />
            </Accordion.ItemTrigger>
            {/* Without an animation, since the tables measure themselves as they mount. */}
            <Accordion.ItemContent _open={{ animation: 'none' }} _closed={{ animation: 'none' }}>
              <Box px="3" pt="1" pb="3">
                {expanded.includes(section) && <Content {...{ section, machine }} />}
              </Box>
            </Accordion.ItemContent>
          </Accordion.Item>
        );
      })}
    </Accordion.Root>
  );
}

const Content = memo(function Content({
  section,
  machine,
}: {
  section: Section;
  machine: Machine;
}): ReactElement {
  if (section === 'signals') return <SignalsTable machine={machine} />;
  if (section === 'heating') return <HeatingTable machine={machine} />;
  if (section === 'averages') return <AveragesTable machine={machine} />;
  if (section === 'firstState') return <FirstStateFields />;
  if (section === 'models') return <ModelFields />;
  if (section === 'sources') return <SourceFields />;
  if (section === 'loops')
    return (
      <Stack gap="2">
        <DraftController machine={machine} />
        <LoopFields />
      </Stack>
    );
  if (section === 'supplies')
    return (
      <Stack gap="4">
        <SupplyFields machine={machine} />
        <SensorFields />
      </Stack>
    );
  if (section === 'profiles') return <ProfileTables />;
  return <ParameterRows {...{ section, machine }} />;
});

function ParameterRows({ section, machine }: { section: Section; machine: Machine }): ReactElement[] {
  const parameters = useAtomValue(parametersAtom) ?? {};
  const issues = useAtomValue(issuesAtom);
  const { showsComments } = useAtomValue(viewSettingsAtom);
  return PARAMETER_KEYS.filter((name) => PARAMETERS[name].section === section).map((name) => (
    <ParameterRow
      key={name}
      {...{ name, machine, showsComments }}
      value={parameters[name]}
      comment={parameters[`${name}_comment`]}
      used={isUsed(PARAMETERS[name], parameters)}
      error={issues.find(({ path }) => path === name || path.startsWith(`${name}[`))?.message}
    />
  ));
}
