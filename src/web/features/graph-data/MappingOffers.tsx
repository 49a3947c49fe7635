import { Button } from '@chakra-ui/react';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { intersectionWith, isEqual, uniq } from 'es-toolkit';
import { atom, useAtom } from 'jotai';
import type { ReactElement } from 'react';
import { saveMapping } from '../../../contracts/graphs';
import { findTemplate } from '../../../graphs/catalogue';
import type { MappingOffer } from '../../../graphs/mapping';
import { withUnit } from '../../../graphs/template';
import { canWrite } from '../../../model/platform/roles';
import { call } from '../../api/client';
import { counted } from '../../ui/format';
import { Notice } from '../../ui/Notice';
import { useWorkspace } from '../workspaces';
import { offersQuery, refreshFiles, type LabelledFile } from './queries';

const declinedAtom = atom<readonly string[]>([]);

function lineOf({ graph, mapping }: MappingOffer): string {
  const sources = mapping.map(({ source, source_unit }) => withUnit(source, source_unit));
  return `${findTemplate(graph)?.name ?? graph}: ${sources.join(', ')}`;
}

function Offer({ file }: { file: LabelledFile }): ReactElement | null {
  const workspaceId = useWorkspace().id;
  const client = useQueryClient();
  const [declined, setDeclined] = useAtom(declinedAtom);
  const query = offersQuery(workspaceId, file.id);
  const offers = useQuery(query).data ?? [];
  const accepting = useMutation({
    async mutationFn() {
      // A graph may have been mapped elsewhere since the offer was made.
      const standing = await client.fetchQuery(query);
      for (const { graph, mapping } of intersectionWith(offers, standing, isEqual)) {
        await call(saveMapping, { params: { workspaceId, fileId: file.id, graphId: graph }, body: mapping });
      }
      client.setQueryData(query.queryKey, []);
    },
    onSettled: () => refreshFiles(client, workspaceId),
  });
  if (offers.length === 0 || declined.includes(file.id)) return null;

  const origins = uniq(offers.map(({ from }) => from?.original_name));
  const title =
    origins.length === 1 && origins[0]
      ? `The mapping of ${origins[0]} fits ${file.label}`
      : `${file.label} can be mapped to ${counted(offers.length, 'graph')}`;
  const accept = (
    <Button size="xs" loading={accepting.isPending} onClick={() => accepting.mutate()}>
      Map {counted(offers.length, 'graph')}
    </Button>
  );
  return (
    <Notice
      status="info"
      title={title}
      lines={offers.map(lineOf)}
      actions={accept}
      onClose={() => setDeclined([...declined, file.id])}
    />
  );
}

/** For above the cards: a notice for each selected file that an earlier file's mapping fits. Mostly nothing. */
export function MappingOffers({ files }: { files: readonly LabelledFile[] }): ReactElement | null {
  if (!canWrite(useWorkspace().role)) return null;
  return (
    <>
      {files.map((file) => (
        <Offer key={file.id} file={file} />
      ))}
    </>
  );
}
