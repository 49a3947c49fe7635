import { Center, Flex, Span } from '@chakra-ui/react';
import { Check } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Stage } from './atoms';

const STAGES = [
  { title: 'Select Simulation', short: 'Config' },
  { title: 'Enter Parameters', short: 'Input' },
  { title: 'Confirm', short: 'Confirm' },
];
const LOOKS = {
  passed: { bg: 'brand.muted', color: 'brand.fg' },
  current: { bg: 'brand.solid', color: 'brand.contrast' },
  ahead: { borderWidth: '1px', borderColor: 'border.emphasized', color: 'fg.muted' },
};

export function StageList({ stage }: { stage: Stage }): ReactElement {
  return (
    <Flex as="ol" aria-label="Progress" gap="4">
      {STAGES.map(({ title, short }, index) => {
        const state = index + 1 < stage ? 'passed' : index + 1 === stage ? 'current' : 'ahead';
        return (
          <Flex as="li" key={title} align="center" gap="1.5" aria-current={state === 'current' && 'step'}>
            <Center boxSize="5" rounded="full" fontSize="xs" fontWeight="medium" {...LOOKS[state]}>
              {state === 'passed' ? <Check size={12} /> : index + 1}
            </Center>
            <Span fontWeight="medium" whiteSpace="nowrap" color={state === 'current' ? 'fg' : 'fg.muted'}>
              <Span hideBelow="xl">{title}</Span>
              <Span hideFrom="xl">{short}</Span>
            </Span>
          </Flex>
        );
      })}
    </Flex>
  );
}
