import { Button, Field } from '@chakra-ui/react';
import { useState, type ReactElement } from 'react';
import type { StoredFile } from '../../../contracts/files';
import { COCOS_INDICES } from '../../../formats/cocos';
import { DICTIONARY_VERSION } from '../../../formats/imas/tree';
import { Modal } from '../../ui/Modal';
import { Select } from '../../ui/Select';
import { downloadRun, type RunFormat } from '../graph-data';
import { useWorkspace } from '../workspaces';

const FORMATS: { heading: string; options: [string, string][] }[] = [
  {
    heading: `IMAS ${DICTIONARY_VERSION}`,
    options: [
      ['netcdf', 'IMAS netCDF'],
      ['omas', 'OMAS HDF5'],
    ],
  },
  {
    heading: 'Every stored equilibrium, as a ZIP',
    options: COCOS_INDICES.map((index) => [String(index), `G-EQDSK, COCOS ${index}`]),
  },
];

export function ExportDialog({
  file,
  onClose,
}: {
  file: StoredFile & { label: string };
  onClose(): void;
}): ReactElement {
  const workspaceId = useWorkspace().id;
  const [format, setFormat] = useState('netcdf');
  function start(): void {
    void downloadRun(workspaceId, file, Number(format) || (format as RunFormat));
    onClose();
  }
  const actions = (
    <Button size="sm" onClick={start}>
      Download
    </Button>
  );
  return (
    <Modal title={`Export ${file.label}`} size="sm" actions={actions} onClose={onClose}>
      <Field.Root>
        <Field.Label>Format</Field.Label>
        <Select value={format} options={FORMATS} onChange={setFormat} />
      </Field.Root>
    </Modal>
  );
}
