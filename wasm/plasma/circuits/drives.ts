import { Vector } from '../math/arrays';
import { Spec } from '../spec/spec';

/** What a coil's signal is. A passive coil has none, and no voltage. */
export enum Drive {
  current,
  voltage,
  passive,
}

export function readDrives(list: Spec): Vector {
  const drives = Vector.of(list.count);
  for (let i = 0; i < drives.length; i++) {
    const drive = list.item(i);
    drives[i] = drive.is('current') ? Drive.current : drive.is('voltage') ? Drive.voltage : Drive.passive;
  }
  return drives;
}
