import { idssOf, type Shot } from '../../formats/imas';
import { writeImasNetcdf } from './imasNetcdf';
import { writeOmas } from './omas';
import { inMemory } from './toBytes';

export type ImasForm = 'omas' | 'netcdf';

export function imasBytes(
  shot: Shot,
  form: ImasForm,
  onSlice?: () => void,
): Promise<Uint8Array<ArrayBuffer>> {
  return inMemory((file) => {
    (form === 'omas' ? writeOmas : writeImasNetcdf)(file, idssOf(shot, onSlice));
    file.root.close();
  });
}
