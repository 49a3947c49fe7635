import { isPlainObject, omit } from 'es-toolkit';
import { parseJsonText } from '../text/jsonText';
import { InputError, quote } from '../text/problems';
import { defaultMetadata, DRAWING_LIMITS, newId, type Drawing, type Shape } from './drawing';
import { DEFAULT_PLASMA_SHAPE } from './plasmaShape';
import { ReplicaFile } from './schema';

export const FORMAT_VERSION = '1.0.0';
const MAX_FILE_BYTES = 32 * 1024 * 1024;

type Annotations = Pick<Drawing, 'physics' | 'unknownKeys'>;

export interface ReplicaExport extends Pick<Drawing, 'plasmaShape' | 'physics'> {
  version: string;
  exportedAt: string;
  shapes: Pick<Shape, 'element' | 'points' | 'metadata' | 'physics'>[];
}

function refuse(message: string): never {
  throw new InputError([{ path: '', message }]);
}

function checkVersion(version: unknown): void {
  if (version === undefined) return;
  const text = typeof version === 'string' ? version : JSON.stringify(version);
  const parts = /^(\d+)(?:\.(\d+))?(?:\.(\d+))?/.exec(text.trim());
  if (!parts) refuse(`version must be like "${FORMAT_VERSION}", but is ${quote(text)}.`);
  const [major, minor, patch] = parts.slice(1).map((part) => Number(part ?? 0));
  if (major > 1 || (major === 1 && minor + patch > 0))
    refuse(`It has the newer format version ${quote(text)}. This release reads version ${FORMAT_VERSION}.`);
}

/** Why a drawing of these shapes is too large, if it is. It needs no valid shapes, so it can come first. */
export function sizeProblem(shapes: readonly unknown[]): string | undefined {
  const counts = { shapes: shapes.length, points: 0, curves: 0 };
  for (const shape of shapes) {
    const points = isPlainObject(shape) && Array.isArray(shape.points) ? shape.points : [];
    counts.points += points.length;
    for (const point of points) if (point?.isCurveControl === true) counts.curves++;
  }
  const over = (['shapes', 'points', 'curves'] as const).find((key) => counts[key] > DRAWING_LIMITS[key]);
  return over && `A drawing may have at most ${DRAWING_LIMITS[over].toLocaleString('en')} ${over}.`;
}

function annotations(physics: unknown, unknownKeys: Record<string, unknown>): Annotations {
  return {
    ...(physics !== undefined && { physics }),
    ...(Object.keys(unknownKeys).length > 0 && { unknownKeys }),
  };
}

function annotationKeys({ physics, unknownKeys }: Annotations): Record<string, unknown> {
  return { ...unknownKeys, ...(physics !== undefined && { physics }) };
}

/** Reads a parsed export, and gives each shape a new id. An `InputError` names whatever is wrong. */
export function importDrawing(json: unknown): Drawing {
  if (!isPlainObject(json)) refuse('It is not a replica: expected an object with a list of "shapes".');
  if (json.coils && !json.shapes)
    refuse('It is a machine file, not a drawing. Choose "Open twin", then "Machine file…".');
  checkVersion(json.version);
  const tooLarge = Array.isArray(json.shapes) && sizeProblem(json.shapes);
  if (tooLarge) refuse(tooLarge);
  const result = ReplicaFile.safeParse(omit(json, ['version', 'exportedAt']));
  if (!result.success) {
    throw new InputError(
      result.error.issues.map((issue) => {
        const steps = issue.path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
        const path = steps.join('').slice(1);
        return { path, message: `${path} ${issue.message}.` };
      }),
    );
  }
  const { shapes, plasmaShape, physics, ...others } = result.data;
  return {
    shapes: shapes.map(({ element, points, metadata, physics, ...others }) => ({
      id: newId(),
      element,
      points,
      metadata: metadata === undefined ? defaultMetadata(element) : metadata,
      ...annotations(physics, others),
    })),
    plasmaShape: plasmaShape ?? DEFAULT_PLASMA_SHAPE,
    ...annotations(physics, others),
  };
}

/** Refuses a file that is too large, before anything reads it. */
export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse(`The file is larger than the limit of ${MAX_FILE_BYTES >> 20} MB.`);
}

export function readDrawing(content: Uint8Array | string): Drawing {
  checkFileSize(content.length);
  return importDrawing(parseJsonText(content, 'The file'));
}

export function exportDrawing(drawing: Drawing, exportedAt = new Date()): ReplicaExport {
  return {
    version: FORMAT_VERSION,
    exportedAt: exportedAt.toISOString(),
    shapes: drawing.shapes.map((shape) => ({
      element: shape.element,
      points: shape.points,
      metadata: shape.metadata,
      ...annotationKeys(shape),
    })),
    plasmaShape: drawing.plasmaShape,
    ...annotationKeys(drawing),
  };
}
