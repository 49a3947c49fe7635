export const ELEMENT_NAMES = [
  'vessel',
  'limiter',
  'coil',
  'passive',
  'probe',
  'loop',
  'tf_coil',
  'blanket',
] as const;
export type ElementName = (typeof ELEMENT_NAMES)[number];
export type ShapeKind = 'polygon' | 'parallelogram' | 'vector' | 'point';

export interface MetadataField {
  label: string;
  unit: string;
  help: string;
  /** A file holds a `text` field as it was typed, and as the number 0 until then. */
  storedAs: 'text' | 'number';
  /** Only whole numbers from 0 make sense. */
  isCount?: true;
}

export const METADATA_FIELDS = {
  turns: { label: 'Turns', unit: '', help: 'Negative for a reversed winding.', storedAs: 'number' },
  resistance: { label: 'Resistance', unit: 'Ω', help: 'Of the whole winding.', storedAs: 'text' },
  inductance: { label: 'Inductance', unit: 'H', help: 'Of the whole winding.', storedAs: 'text' },
  maxCurrent: { label: 'Max current', unit: 'A', help: 'The limit in one turn.', storedAs: 'text' },
  maxVoltage: { label: 'Max voltage', unit: 'V', help: 'The limit of the power supply.', storedAs: 'text' },
  nFilamentsRadial: {
    label: 'Radial filaments',
    unit: '',
    help: 'How many filaments stand for it along R.',
    storedAs: 'number',
    isCount: true,
  },
  nFilamentsVertical: {
    label: 'Vertical filaments',
    unit: '',
    help: 'How many filaments stand for it along Z.',
    storedAs: 'number',
    isCount: true,
  },
  resistivity: { label: 'Resistivity', unit: 'Ω·m', help: 'Stainless steel has 7.4e-7.', storedAs: 'text' },
  effectiveLength: {
    label: 'Effective length',
    unit: 'mm',
    help: 'The length of the probe itself. The arrow only gives its direction.',
    storedAs: 'text',
  },
  kpb: { label: 'kpb', unit: '', help: 'Stored with the probe for other programs.', storedAs: 'number' },
} as const satisfies Record<string, MetadataField>;
export type MetadataKey = keyof typeof METADATA_FIELDS;

export interface ElementType {
  label: string;
  kind: ShapeKind;
  /** Its metadata besides the name. Null where it has none at all. */
  fields: readonly MetadataKey[] | null;
}

const FILAMENTS = ['nFilamentsRadial', 'nFilamentsVertical'] as const;

export const ELEMENTS: Record<ElementName, ElementType> = {
  vessel: { label: 'Vessel', kind: 'polygon', fields: ['resistivity'] },
  limiter: { label: 'Limiter', kind: 'polygon', fields: null },
  coil: {
    label: 'Coil',
    kind: 'parallelogram',
    fields: ['turns', 'resistance', 'inductance', 'maxCurrent', 'maxVoltage', ...FILAMENTS],
  },
  passive: { label: 'Passive', kind: 'parallelogram', fields: ['resistance', 'turns', ...FILAMENTS] },
  probe: { label: 'Probe', kind: 'vector', fields: ['effectiveLength', 'kpb'] },
  loop: { label: 'Loop', kind: 'point', fields: [] },
  tf_coil: { label: 'TF coil', kind: 'polygon', fields: null },
  blanket: { label: 'Blanket', kind: 'polygon', fields: null },
};
