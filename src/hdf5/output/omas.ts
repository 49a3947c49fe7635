// OMAS's HDF5: a group for each node of the IMAS dictionary.
import { childrenOf, isLeaf, Matrix, type Node } from '../../formats/imas/tree';
import type { NewFile } from './newFile';

export function writeOmas(file: NewFile, node: Node, path = ''): void {
  if (typeof node === 'string') file.addText(path, node, {});
  else if (typeof node === 'number') file.addNumbers(path, Float64Array.of(node), {}, []);
  else if (typeof node === 'bigint') file.addNumbers(path, Int32Array.of(Number(node)), {}, []);
  else if (node instanceof Matrix) file.addNumbers(path, node.values, {}, node.shape);
  else if (isLeaf(node)) file.addNumbers(path, node, {});
  else {
    if (path) file.addGroup(path);
    for (const [name, child] of Array.isArray(node) ? node.entries() : childrenOf(node))
      writeOmas(file, child, `${path}/${name}`);
  }
}
