import { Box, Button, Flex, Heading, List, Stack, StackSeparator, Text } from '@chakra-ui/react';
import { useIsMutating, useMutation, useQueries, useQueryClient } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ApiError } from '../../../contracts/errors';
import {
  readAutomaticMapping,
  readMapping,
  restoreAutomaticMapping,
  saveMapping,
} from '../../../contracts/graphs';
import type { GraphTemplate } from '../../../graphs/template';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { retryUpTo } from '../../api/queryClient';
import { queryKeys } from '../../api/queryKeys';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { Failure, Loading } from '../../ui/states';
import { useWorkspace } from '../workspaces';
import { FileMapping } from './FileMapping';
import { isSameMapping, type Draft } from './mappingDraft';
import { refreshFiles, type LabelledFile } from './queries';
import { FILLING } from './useSourceChoice';

export interface MappingPanelProps {
  template: GraphTemplate;
  /** The selected files, mapped or not. */
  files: readonly LabelledFile[];
  onClose(): void;
}

const detailsOf = (error: unknown): string[] =>
  error instanceof ApiError ? error.body.errors.map(({ detail }) => detail) : [(error as Error).message];

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: 'nearest' });

/** The Data mapping dialog, open for as long as it is rendered. Saving refreshes the files and every card. */
export function MappingPanel({ template, files, onClose }: MappingPanelProps): ReactElement {
  const { id: workspaceId, role } = useWorkspace();
  const client = useQueryClient();
  const isReadOnly = !canWrite(role);
  const paramsOf = ({ id }: LabelledFile): Record<'workspaceId' | 'fileId' | 'graphId', string> => ({
    workspaceId,
    fileId: id,
    graphId: template.id,
  });
  const queries = useQueries({
    queries: files.map((file) => ({
      queryKey: [...queryKeys.files(workspaceId), 'mapping', file.id, template.id],
      queryFn: () => call(readMapping, { params: paramsOf(file) }),
      retry: retryUpTo(1),
      // An edit must start from what is stored now.
      gcTime: 0,
    })),
  });
  const automatic = useQueries({
    queries: files.map((file) => ({
      queryKey: ['automatic mapping', file.id, template.id],
      queryFn: () => call(readAutomaticMapping, { params: paramsOf(file) }),
      retry: retryUpTo(1),
      enabled: !isReadOnly,
    })),
  }).map(({ data }) => data ?? []);
  const isFilling = useIsMutating({ mutationKey: FILLING }) > 0;
  const [drafts, setDrafts] = useState<Partial<Record<string, Draft>>>({});
  /** A file with no variable mapped is skipped, unless it was marked for removal. */
  const [removed, setRemoved] = useState<readonly string[]>([]);

  const saving = useMutation({
    /** Resolves to what was wrong. One file's fault does not keep the others from being saved. */
    async mutationFn(): Promise<string[]> {
      const problems: string[] = [];
      for (const [i, file] of files.entries()) {
        const draft = drafts[file.id];
        if (
          !draft ||
          isSameMapping(draft, queries[i].data?.mapping ?? []) ||
          (draft.length === 0 && !removed.includes(file.id))
        )
          continue;
        const params = paramsOf(file);
        // Saved as one by hand, it would miss what later releases correct.
        const isAutomatic = draft.length > 0 && isSameMapping(draft, automatic[i]);
        const saved = isAutomatic
          ? call(restoreAutomaticMapping, { params })
          : call(saveMapping, { params, body: [...draft] });
        await saved.catch((error: unknown) => {
          problems.push(
            ...detailsOf(error).map((detail) => (files.length > 1 ? `${file.label}: ${detail}` : detail)),
          );
        });
      }
      await refreshFiles(client, workspaceId);
      return problems;
    },
    onSuccess: (problems) => problems.length === 0 && onClose(),
  });

  function section(file: LabelledFile, i: number): ReactElement {
    const { data, error, isFetching, refetch } = queries[i];
    const draft = drafts[file.id] ?? data?.mapping ?? [];
    const change = (edit: (draft: Draft) => Draft): void =>
      setDrafts((all) => ({ ...all, [file.id]: edit(all[file.id] ?? data!.mapping) }));
    const remove = (): void => {
      change(() => []);
      setRemoved([...removed, file.id]);
    };
    return (
      <Stack key={file.id} role="group" aria-label={file.label} gap="3">
        <Flex align="center" justify="space-between" gap="2" minH="6">
          <Heading as="h3" size="sm" minW="0" overflowWrap="anywhere">
            {file.label}
          </Heading>
          {!isReadOnly && !!data?.mapping.length && (draft.length > 0 || !removed.includes(file.id)) && (
            <Button size="2xs" variant="ghost" colorPalette="gray" onClick={remove}>
              Remove mapping
            </Button>
          )}
        </Flex>
        {data ? (
          <FileMapping
            {...data}
            file={file}
            template={template}
            draft={draft}
            automatic={automatic[i]}
            disabled={isReadOnly}
            onChange={change}
          />
        ) : error && !isFetching ? (
          <Failure
            title={`Error loading mapping for file ${file.label}`}
            error={error}
            onRetry={() => void refetch()}
          />
        ) : (
          <Loading label="Listing its datasets…" />
        )}
      </Stack>
    );
  }

  return (
    <Modal
      title={`Data mapping: ${template.name}`}
      size="lg"
      onClose={onClose}
      onSubmit={(event) => {
        event.preventDefault();
        if (!isReadOnly && !isFilling && !saving.isPending) saving.mutate();
      }}
    >
      <Stack gap="4" separator={<StackSeparator />}>
        {files.map(section)}
      </Stack>
      {!!saving.data?.length && (
        <Box ref={reveal} scrollMarginBottom="20">
          <InlineAlert status="error" title="Error saving mapping">
            <List.Root as="ol" ps="4">
              {saving.data.map((problem, i) => (
                <List.Item key={i} _marker={{ color: 'inherit' }}>
                  {problem}
                </List.Item>
              ))}
            </List.Root>
          </InlineAlert>
        </Box>
      )}
      <Flex
        position="sticky"
        bottom="0"
        my="-3"
        py="3"
        gap="3"
        align="center"
        justify="end"
        wrap="wrap"
        bg="bg.panel"
      >
        {isReadOnly && (
          <Text flex="1" minW="48" color="fg.muted">
            Only the owner and editors can change a mapping.
          </Text>
        )}
        <Button size="sm" variant="outline" colorPalette="gray" disabled={isReadOnly} onClick={onClose}>
          Cancel
        </Button>
        <Button
          type="submit"
          size="sm"
          disabled={isReadOnly || isFilling}
          loading={saving.isPending}
          loadingText="Save Mapping"
        >
          Save Mapping
        </Button>
      </Flex>
    </Modal>
  );
}
