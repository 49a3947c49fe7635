import { ButtonGroup, IconButton, Pagination } from '@chakra-ui/react';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';

interface PagerProps {
  count: number;
  pageSize: number;
  page: number;
  onChange(page: number): void;
}

export function Pager({ onChange, ...position }: PagerProps): ReactElement {
  return (
    <Pagination.Root {...position} onPageChange={({ page }) => onChange(page)}>
      <ButtonGroup size="xs" variant="ghost" colorPalette="gray" gap="1">
        <Pagination.PrevTrigger asChild>
          <IconButton>
            <ChevronLeft />
          </IconButton>
        </Pagination.PrevTrigger>
        <Pagination.Items
          render={({ value }) => (
            <IconButton variant={{ base: 'ghost', _selected: 'outline' }}>{value}</IconButton>
          )}
        />
        <Pagination.NextTrigger asChild>
          <IconButton>
            <ChevronRight />
          </IconButton>
        </Pagination.NextTrigger>
      </ButtonGroup>
    </Pagination.Root>
  );
}
