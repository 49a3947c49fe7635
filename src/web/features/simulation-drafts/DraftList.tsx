import { Flex, Heading, IconButton, Link, Span, Stack, type BoxProps } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Download, Trash2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { ConfirmDialog } from '../../ui/ConfirmDialog';
import { formatDateTime } from '../../ui/format';
import { Panel } from '../../ui/Page';
import { saveFile } from '../../ui/saveFile';
import { wizardAddress } from '../simulation-requests';
import { draftsQuery, refreshDrafts } from './draftsQuery';
import { forgetDraft, type DraftOwner, type ListedDraft } from './savedDraft';

const ICON_BUTTON = { size: 'xs', variant: 'ghost', colorPalette: 'gray' } as const;

function titleOf({ name, parentId, parentName, twinName }: ListedDraft): string {
  if (name.trim()) return name;
  return parentId
    ? `Re-run of ${parentName || 'a simulation'}`
    : `New ${twinName} simulation`.replace('  ', ' ');
}

interface DraftListProps extends BoxProps {
  owner: DraftOwner;
  /** The id of one that is open. */
  except?: string;
}

/** The drafts that hold work, or nothing if there are none. */
export function DraftList({ owner, except, ...layout }: DraftListProps): ReactElement | null {
  const all = useQuery(draftsQuery(owner)).data ?? [];
  const drafts = all.filter(({ id, hasWork }) => hasWork && id !== except);
  const [doomed, setDoomed] = useState<ListedDraft>();
  if (drafts.length === 0) return null;
  return (
    <Panel as="section" aria-label="Drafts" px="3" py="2" {...layout}>
      <Heading as="h2" fontSize="xs" color="fg.muted" fontWeight="medium">
        Drafts in this browser
      </Heading>
      <Stack as="ul" gap="0" maxH="10rem" overflowY="auto" scrollbarWidth="thin">
        {drafts.map((draft) => {
          const { id, origin, savedAt, json } = draft;
          const title = titleOf(draft);
          return (
            <Flex as="li" key={id} align="center" gap="2" px="0.5">
              <Link asChild display="block" truncate fontWeight="medium">
                <RouterLink to={wizardAddress(owner.workspaceId, { draft: id })}>{title}</RouterLink>
              </Link>
              <Span flex="1" minW="0" truncate fontSize="xs" color="fg.muted">
                {[origin?.name, savedAt && formatDateTime(savedAt)].filter(Boolean).join(' · ')}
              </Span>
              <IconButton
                {...ICON_BUTTON}
                aria-label={`Save the input of ${title} as a file`}
                title="Save its input as a file"
                onClick={() => saveFile(json, 'input.json')}
              >
                <Download />
              </IconButton>
              <IconButton
                {...ICON_BUTTON}
                aria-label={`Delete the draft ${title}`}
                title="Delete this draft"
                onClick={() => setDoomed(draft)}
              >
                <Trash2 />
              </IconButton>
            </Flex>
          );
        })}
      </Stack>
      {doomed && (
        <ConfirmDialog
          title="Delete draft"
          subject={titleOf(doomed)}
          confirmLabel="Delete"
          onConfirm={() => forgetDraft(owner, doomed.id, doomed.revision).finally(refreshDrafts)}
          onClose={() => setDoomed(undefined)}
        >
          It was never started, so its input is kept nowhere else.
        </ConfirmDialog>
      )}
    </Panel>
  );
}
