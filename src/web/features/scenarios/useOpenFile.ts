import { useMutation } from '@tanstack/react-query';
import type { ScenarioShape } from '../../../formats/scenario';
import { quote } from '../../../model/text/problems';
import { geqdskAmong, withShotWorker } from '../equilibria';
import type { Edit } from './editing/history';
import { shapeNameAt, withOwnShape, withShape } from './editing/shapes';
import { readScenarioFile } from './files';

/** A scenario's file takes the place of the open one, and a G-EQDSK file gives a keyframe its shape. */
export function useOpenFile(twin: string, keyframe: number, edit: Edit): (file: File) => void {
  async function takeShape(file: File): Promise<void> {
    const shape = await withShotWorker<ScenarioShape>('Reading G-EQDSK…', (api) => api.shape(file));
    if (!shape) return;
    edit((present) => {
      const index = Math.min(keyframe, present.keyframes.length - 1);
      const named = shapeNameAt(present, index) === undefined ? withOwnShape(present, index) : present;
      return withShape(named, shapeNameAt(named, index)!, shape);
    });
  }
  async function takeScenario(file: File): Promise<void> {
    const read = await readScenarioFile(file);
    if ((read.twin ?? twin) !== twin)
      throw new Error(
        `${file.name} is for the twin ${quote(read.twin!)}. Import it in the list of scenarios, which makes a new one.`,
      );
    edit(({ name, twin }) => ({ ...read, name, twin }));
  }
  return useMutation({
    networkMode: 'always',
    mutationFn: async (file: File) =>
      ((await geqdskAmong([file])).length > 0 ? takeShape : takeScenario)(file),
  }).mutate;
}
