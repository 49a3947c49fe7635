import { Box, Combobox, createListCollection, Text } from '@chakra-ui/react';
import { useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import type { Source } from '../../../model/files/source';
import { isDataset, matcherOf, summaryOf } from './sourceText';

interface SourcePickerProps {
  label: string;
  /** In the order in which they are offered. */
  sources: readonly Source[];
  /** A source's path, which need not be among `sources`. */
  value: string | null;
  placeholder?: string;
  disabled?: boolean;
  onChange(source: Source | null): void;
}

const MOST_SHOWN = 100;

const titleOf = (source: Source): string => (isDataset(source) ? source.path : source.name);

/** Chooses one of a file's sources, by searching their paths. */
export function SourcePicker({
  label,
  sources,
  value,
  placeholder,
  disabled,
  onChange,
}: SourcePickerProps): ReactElement {
  /** Null while the box shows what is chosen. */
  const [search, setSearch] = useState<string | null>(null);
  const matches = useMemo(() => sources.filter(matcherOf(search ?? '')), [sources, search]);
  const collection = useMemo(
    () =>
      createListCollection({
        items: matches.slice(0, MOST_SHOWN),
        itemToValue: ({ path }) => path,
        itemToString: titleOf,
      }),
    [matches],
  );
  const chosen = sources.find(({ path }) => path === value);
  const title = chosen ? titleOf(chosen) : (value ?? '');
  const input = useRef<HTMLInputElement>(null);
  // Long paths differ at their ends.
  const showEnd = (): void =>
    void requestAnimationFrame(() => input.current?.scrollTo({ left: input.current.scrollWidth }));
  useEffect(showEnd, [title]);

  return (
    <Combobox.Root
      size="sm"
      minW="0"
      collection={collection}
      value={value ? [value] : []}
      inputValue={search ?? title}
      disabled={disabled}
      openOnClick
      inputBehavior="autohighlight"
      lazyMount
      unmountOnExit
      positioning={{ strategy: 'fixed', hideWhenDetached: true }}
      onInputValueChange={({ inputValue, reason }) =>
        setSearch(reason === 'input-change' ? inputValue : null)
      }
      // Enter belongs to the search, and must not submit the form around it.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      onOpenChange={({ open }) => open || setSearch(null)}
      onValueChange={({ value: [path] }) => onChange(sources.find((source) => source.path === path) ?? null)}
    >
      <Combobox.Control>
        <Combobox.Input
          aria-label={label}
          title={title}
          placeholder={placeholder ?? 'Choose a source'}
          pe="14"
          ref={input}
          onBlur={showEnd}
          onFocus={({ target }) => target.select()}
        />
        <Combobox.IndicatorGroup>
          {!disabled && <Combobox.ClearTrigger aria-label={`Clear ${label}`} />}
          <Combobox.Trigger aria-label={`List choices for ${label}`} />
        </Combobox.IndicatorGroup>
      </Combobox.Control>
      <Combobox.Positioner>
        <Combobox.Content maxH="72" aria-label={label}>
          <Combobox.Empty color="fg.muted">
            {search ? 'Nothing matches.' : 'The file has no dataset of this dimension.'}
          </Combobox.Empty>
          {collection.items.map((source) => (
            <Combobox.Item key={source.path} item={source} flexShrink="0">
              <Box flex="1" minW="0" overflowWrap="anywhere">
                <Combobox.ItemText>{titleOf(source)}</Combobox.ItemText>
                <Text fontSize="xs" color="fg.muted">
                  {summaryOf(source)}
                </Text>
              </Box>
              <Combobox.ItemIndicator />
            </Combobox.Item>
          ))}
          {matches.length > MOST_SHOWN && (
            <Text px="2" py="1.5" fontSize="xs" color="fg.muted">
              Type to search {(matches.length - MOST_SHOWN).toLocaleString()} more.
            </Text>
          )}
        </Combobox.Content>
      </Combobox.Positioner>
    </Combobox.Root>
  );
}
