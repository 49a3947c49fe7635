import { Input, InputGroup } from '@chakra-ui/react';
import { Search } from 'lucide-react';
import type { ReactElement } from 'react';

interface SearchFieldProps {
  label: string;
  value: string;
  maxLength?: number;
  onChange(value: string): void;
}

/** For a row of actions. On a phone it takes a line of its own, after them. */
export function SearchField({ label, onChange, ...input }: SearchFieldProps): ReactElement {
  return (
    <InputGroup w={{ base: 'full', sm: '56' }} smDown={{ order: 1 }} startElement={<Search size={14} />}>
      <Input
        type="search"
        size="sm"
        bg="bg.panel"
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => onChange(target.value)}
        {...input}
      />
    </InputGroup>
  );
}
