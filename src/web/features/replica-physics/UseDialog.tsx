import { Button, Code, Flex, Progress as Bar, Stack, Text } from '@chakra-ui/react';
import { uniq } from 'es-toolkit';
import { Download, Play } from 'lucide-react';
import { useMemo, useState, type FormEvent, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { MachineName } from '../../../contracts/machines';
import { drawingSettings, shapesOf, withPlacedPlasma, withSettings } from '../../../design/replica';
import { canWrite } from '../../../model/platform/roles';
import type { Drawing } from '../../../model/replica/drawing';
import type { Problem } from '../../../model/replica/rules';
import { FidelityBadge } from '../../ui/FidelityBadge';
import { InlineAlert } from '../../ui/InlineAlert';
import { Modal } from '../../ui/Modal';
import { RefusalNotice } from '../../ui/RefusalNotice';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { TextField } from '../../ui/TextField';
import { useWorkspace } from '../workspaces';
import { OperatingPoint, Refusal, Section, WallThickness, type Editing } from './fields';
import { saveMachine, wizardAddress } from './queries';
import { useCommission, type Outcome } from './useCommission';
import { Wiring } from './Wiring';

const TITLE = 'Use in simulations';
/** More vessels than this have too many segments anyway. */
const MOST_VESSELS = 10;

function Ready({ outcome, onClose }: { outcome: Outcome; onClose(): void }): ReactElement {
  const { machine, presets, proof, warnings, stored } = outcome;
  const workspace = useWorkspace();
  return (
    <Modal title={`${machine.name} is ready`} onClose={onClose}>
      <Flex gap="2" align="center" wrap="wrap">
        <FidelityBadge machine={machine} />
        {stored && <Code overflowWrap="anywhere">{stored.key}</Code>}
      </Flex>
      <InlineAlert status="success" title={`Its preset "${presets[0].name}" works`}>
        {proof}
      </InlineAlert>
      <Text>{presets[0].description}</Text>
      {warnings.map((warning) => (
        <InlineAlert key={warning} status="warning" title={warning} />
      ))}
      <Text color="fg.muted">
        {stored
          ? 'This version never changes. Using the drawing again stores the next one.'
          : 'Only the owner or an editor can store it here. Download it to run it with separatrix run --machine.'}
      </Text>
      <Flex gap="2" justify="end" wrap="wrap">
        <Button
          size="sm"
          variant="outline"
          colorPalette="gray"
          onClick={() => saveMachine({ ...machine, presets })}
        >
          <Download /> Download machine
        </Button>
        {stored && (
          <Button asChild size="sm">
            <Link to={wizardAddress(workspace.id, stored.key)}>
              <Play /> Simulate
            </Link>
          </Button>
        )}
      </Flex>
    </Modal>
  );
}

interface UseDialogProps extends Editing {
  problems: readonly Problem[];
  onClose(): void;
}

/** Asks for what a drawing lacks, and makes a twin of it. The answers go into the drawing when it is sent. */
export function UseDialog({ drawing, onChange, problems, onClose }: UseDialogProps): ReactElement {
  const { role } = useWorkspace();
  const [edited, setDraft] = useState<Drawing>();
  const draft = useMemo(() => edited ?? withPlacedPlasma(drawing), [edited, drawing]);
  const { name: lastName, origin } = drawingSettings(drawing);
  const [name, setName] = useState(
    lastName ?? origin?.name.replace(/( replica)?( \(v\d+\))?$/, ' replica') ?? 'My tokamak',
  );
  const [nameError, setNameError] = useState<string>();
  const refusals = useRefusals();
  const [commission, { stage, share }] = useCommission();
  if (commission.data) return <Ready outcome={commission.data} onClose={onClose} />;

  const errors = uniq(problems.filter(({ severity }) => severity === 'error').map(({ message }) => message));
  const isBlocked = errors.length > 0 || refusals.isBlocking;
  const editing = { drawing: draft, onChange: setDraft };
  const vessels = shapesOf(draft, 'vessel').slice(0, MOST_VESSELS);
  function submit(event: FormEvent): void {
    event.preventDefault();
    const checked = MachineName.safeParse(name);
    setNameError(checked.error?.issues[0].message);
    if (!checked.success || isBlocked || commission.isPending) return;
    const named = withSettings(draft, { name: checked.data });
    onChange(named);
    commission.mutate(named);
  }
  const send = (
    <Button type="submit" size="sm" disabled={isBlocked} loading={commission.isPending}>
      {canWrite(role) ? 'Test and store' : 'Test'}
    </Button>
  );

  return (
    <Modal title={TITLE} actions={send} onSubmit={submit} onClose={onClose}>
      {errors.length > 0 && (
        <InlineAlert status="error" title="Mend the red shapes first">
          {errors.join(' ')}
        </InlineAlert>
      )}
      <RefusalScope value={refusals}>
        <Stack as="fieldset" gap="4" minW="0" inert={commission.isPending}>
          <TextField label="Name" name="name" value={name} error={nameError} onChange={setName} />
          <Section title="Plasma and wall">
            <OperatingPoint {...editing} />
            {vessels.map(({ shape, name }) => (
              <WallThickness key={shape.id} {...editing} vessel={shape} label={`Wall thickness of ${name}`} />
            ))}
          </Section>
          <Wiring {...editing} />
        </Stack>
        <RefusalNotice action="go on" />
      </RefusalScope>
      {commission.error && <Refusal title="Nothing was stored" error={commission.error} />}
      {commission.isPending ? (
        <Bar.Root size="sm" value={100 * share}>
          <Bar.Label mb="1" fontSize="xs">
            {stage}…
          </Bar.Label>
          <Bar.Track aria-label="Progress">
            <Bar.Range />
          </Bar.Track>
        </Bar.Root>
      ) : (
        <Text fontSize="xs" color="fg.muted">
          The coil currents are fitted to the plasma shape, feedback coils are chosen, and the preset is run
          here before anything is stored.
        </Text>
      )}
    </Modal>
  );
}
