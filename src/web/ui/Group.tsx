import { Accordion } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';

/** One part of an accordion of settings. */
export function Group({
  title,
  value = title,
  children,
}: {
  title: string;
  value?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <Accordion.Item value={value}>
      <Accordion.ItemTrigger fontSize="sm" justifyContent="space-between" cursor="pointer">
        {title}
        <Accordion.ItemIndicator />
      </Accordion.ItemTrigger>
      <Accordion.ItemContent>
        <Accordion.ItemBody pt="0">{children}</Accordion.ItemBody>
      </Accordion.ItemContent>
    </Accordion.Item>
  );
}
