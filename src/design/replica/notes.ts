import { metadataNumber, type Drawing } from '../../model/replica/drawing';
import type { ElementName, MetadataKey } from '../../model/replica/elements';
import { shapeSettings } from './physics';
import { listed } from '../../model/text/listed';
import { shapesOf } from './shapes';

/** What a simulation assumes where a drawing is silent, and what in the drawing it ignores. */
export function notesOn(drawing: Drawing): string[] {
  const has = (element: ElementName): boolean => drawing.shapes.some((shape) => shape.element === element);
  const unset = (element: ElementName, key: MetadataKey): string =>
    listed(
      shapesOf(drawing, element)
        .filter(({ shape }) => metadataNumber(shape, key) === 0 && !shapeSettings(shape).resistivity)
        .map(({ name }) => name),
    );
  const states = (...keys: MetadataKey[]): boolean =>
    drawing.shapes.some((shape) => keys.some((key) => metadataNumber(shape, key) !== 0));
  const [turnless, copper] = [unset('coil', 'turns'), unset('coil', 'resistance')];
  const steel = [unset('vessel', 'resistivity'), unset('passive', 'resistance')].filter(Boolean).join('; ');
  return [
    !has('limiter') && has('vessel') && 'There is no limiter, so the plasma may touch the vessel.',
    !has('vessel') && !has('passive') && 'There is no vessel or passive, so nothing slows a vertical motion.',
    turnless && `Taken as one turn: ${turnless}.`,
    copper && `Taken as copper: ${copper}.`,
    steel && `Taken as stainless steel: ${steel}.`,
    has('tf_coil') && 'TF coils are only drawn: the toroidal field is the one that you give.',
    has('blanket') && 'Blankets are only drawn: they carry no current.',
    states('inductance') && 'Stated inductances are ignored: each follows from the geometry and the turns.',
    states('nFilamentsRadial', 'nFilamentsVertical') &&
      'Filament counts are ignored: current is uniform over each cross-section.',
    states('effectiveLength', 'kpb') &&
      'Effective length and kpb are ignored: a probe reads the field at its tail.',
  ].filter((note): note is string => Boolean(note));
}
