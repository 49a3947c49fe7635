import { Box, Checkbox, Table } from '@chakra-ui/react';
import { sortBy, xor } from 'es-toolkit';
import type { ReactElement } from 'react';
import { missOf } from '../../../design/shot/reconstruct';
import { rounded } from '../../../model/text/digits';
import type { Residual } from '../../../solver/reconstructor';

const KINDS: Record<Residual['kind'], string> = {
  ip: 'Current (A)',
  coil: 'Coil (A)',
  wall: 'Wall (A)',
  loop: 'Loop (Wb/rad)',
  probe: 'Probe (T)',
};
/** In standard errors. */
const SUSPECT = 3;

interface ResidualProps {
  residuals: readonly Residual[];
  without: readonly string[];
  /** It runs ahead of `without` while a fit is under way. */
  unticked: readonly string[];
  onChange(without: string[]): void;
}

/** Those left out, and then the worst first. */
export function ResidualTable({ residuals, without, unticked, onChange }: ResidualProps): ReactElement {
  const rows: { name: string; residual?: Residual }[] = [
    ...without.map((name) => ({ name })),
    ...sortBy(residuals, [(residual) => -Math.abs(missOf(residual))]).map((residual) => ({
      name: residual.name,
      residual,
    })),
  ];
  return (
    <Box overflow="auto" maxH="24rem">
      <Table.Root size="sm" stickyHeader fontVariantNumeric="tabular-nums" aria-label="Measurements">
        <Table.Header>
          <Table.Row css={{ '& th': { color: 'fg.muted', fontSize: 'xs' } }}>
            <Table.ColumnHeader>Use</Table.ColumnHeader>
            <Table.ColumnHeader>Kind</Table.ColumnHeader>
            {['Measured', 'Fitted'].map((title) => (
              <Table.ColumnHeader key={title} textAlign="end" hideBelow="sm">
                {title}
              </Table.ColumnHeader>
            ))}
            <Table.ColumnHeader textAlign="end">Residual (σ)</Table.ColumnHeader>
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {rows.map(({ name, residual }) => (
            <Table.Row
              key={`${residual?.kind === 'coil' ? 'coil ' : ''}${name}`}
              bg="transparent"
              css={{ '& td': { py: 1 } }}
            >
              <Table.Cell>
                <Checkbox.Root
                  size="sm"
                  checked={!unticked.includes(name)}
                  disabled={residual?.kind === 'ip'}
                  onCheckedChange={() => onChange(xor(unticked, [name]))}
                >
                  <Checkbox.HiddenInput />
                  <Checkbox.Control />
                  <Checkbox.Label fontWeight="normal">{name}</Checkbox.Label>
                </Checkbox.Root>
              </Table.Cell>
              <Table.Cell color="fg.muted">{residual ? KINDS[residual.kind] : 'Left out'}</Table.Cell>
              <Table.Cell textAlign="end" hideBelow="sm">
                {residual && rounded(residual.measured, 4)}
              </Table.Cell>
              <Table.Cell textAlign="end" hideBelow="sm">
                {residual && rounded(residual.fitted, 4)}
              </Table.Cell>
              <Table.Cell
                textAlign="end"
                color={residual && Math.abs(missOf(residual)) > SUSPECT ? 'fg.error' : undefined}
              >
                {residual && missOf(residual).toFixed(1)}
              </Table.Cell>
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Box>
  );
}
