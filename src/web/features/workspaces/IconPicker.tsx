import { RadioGroup, SimpleGrid } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { ICON_NAMES, WorkspaceIcon } from './icons';

export function IconPicker({
  value,
  onChange,
}: {
  value: string;
  onChange(name: string): void;
}): ReactElement {
  return (
    <RadioGroup.Root value={value} onValueChange={({ value: name }) => name && onChange(name)}>
      <RadioGroup.Label display="block" mb="1.5" textStyle="label">
        Icon
      </RadioGroup.Label>
      <SimpleGrid templateColumns="repeat(auto-fill, minmax(1.875rem, 1fr))">
        {ICON_NAMES.map((name) => (
          <RadioGroup.Item
            key={name}
            value={name}
            title={name.replace('-', ' ')}
            justifyContent="center"
            h="8"
            rounded="md"
            cursor="pointer"
            color="fg.muted"
            focusVisibleRing="outside"
            _hover={{ bg: 'bg.muted', color: 'fg' }}
            _checked={{ bg: 'brand.solid!', color: 'brand.contrast!' }}
          >
            <RadioGroup.ItemHiddenInput />
            <WorkspaceIcon name={name} />
            <RadioGroup.ItemText srOnly>{name.replace('-', ' ')}</RadioGroup.ItemText>
          </RadioGroup.Item>
        ))}
      </SimpleGrid>
    </RadioGroup.Root>
  );
}
