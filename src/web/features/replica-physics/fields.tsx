// Controls that the panel, the inspector and the dialog share.
import { Heading, Stack } from '@chakra-ui/react';
import type { ReactElement, ReactNode } from 'react';
import {
  nominalOf,
  wallThickness,
  withPlacedPlasma,
  withSettings,
  type Circuit,
} from '../../../design/replica';
import { withShape, type Drawing, type Shape } from '../../../model/replica/drawing';
import { rounded } from '../../../model/text/digits';
import { InlineAlert } from '../../ui/InlineAlert';
import { NumberField } from '../../ui/NumberField';

export interface Editing {
  drawing: Drawing;
  onChange(drawing: Drawing): void;
}

export interface Selecting {
  selectedIds: readonly string[];
  onSelect(ids: readonly string[]): void;
}

export const idsOf = ({ coils }: Circuit): string[] => coils.map(({ shape }) => shape.id);

export const aboveZero = (value: number): string | undefined =>
  value > 0 ? undefined : 'It must be above 0.';
const notZero = (value: number): string | undefined => (value === 0 ? 'It must not be 0.' : undefined);

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <Stack as="section" aria-label={title} gap="1.5">
      <Heading as="h3" fontSize="xs" lineHeight="short">
        {title}
      </Heading>
      {children}
    </Stack>
  );
}

/** A message of several problems has one on each line. */
export function Refusal({ title, error }: { title: string; error: Error }): ReactElement {
  return (
    <InlineAlert status="error" title={title}>
      <span style={{ whiteSpace: 'pre-line' }}>{error.message}</span>
    </InlineAlert>
  );
}

export function OperatingPoint({ drawing, onChange }: Editing): ReactElement {
  const { ip, b_tor } = nominalOf(withPlacedPlasma(drawing));
  const shown = (value: number): number | undefined => (Number.isFinite(value) ? rounded(value) : undefined);
  return (
    <>
      <NumberField
        label="Plasma current"
        unit="kA"
        help="Of either sign. Until you set it, it follows the shape and the field, to give q95 near 3.5."
        value={shown(ip / 1e3)}
        check={notZero}
        onChange={(kiloamperes) =>
          onChange(withSettings(drawing, { plasmaCurrent: rounded(1e3 * kiloamperes) }))
        }
      />
      <NumberField
        label="Toroidal field"
        unit="T"
        help="At the plasma's major radius, of either sign. Until you set it, it suits the machine's size."
        value={shown(b_tor)}
        check={notZero}
        onChange={(toroidalField) => onChange(withSettings(drawing, { toroidalField }))}
      />
    </>
  );
}

export function WallThickness({
  drawing,
  onChange,
  vessel,
  label,
}: Editing & { vessel: Shape; label: string }): ReactElement {
  return (
    <NumberField
      label={label}
      unit="mm"
      help="The drawn outline is the middle of the wall. A thicker wall slows the plasma's motion more."
      keptAs={`thickness of ${vessel.id}`}
      value={wallThickness(vessel)}
      check={aboveZero}
      onChange={(thickness) =>
        onChange(withShape(drawing, vessel.id, (shape) => withSettings(shape, { thickness })))
      }
    />
  );
}
