import type { Source } from '../../../model/files/source';
import { matcherOf, NATURAL_ORDER } from './sourceText';

export interface TreeNode {
  /** The names that lead to it, joined. */
  key: string;
  name: string;
  source?: Source;
  children: TreeNode[];
}

export interface TreeRow {
  node: TreeNode;
  level: number;
  /** Undefined for a leaf. */
  isOpen?: boolean;
}

/** Groups, the nodes that IMAS joins with &, and a table's fields and columns. */
function namesOf(path: string): string[] {
  const [stored, ...selectors] = path.split('//');
  const separator = /\[\]&|^\/\w+\/\w+&\w/.test(stored) ? /[/&]/ : '/';
  return [...stored.split(separator).slice(1), ...selectors];
}

/** The keys of the groups that hold a source, outermost first, and then its own. */
export function keysTo(path: string): string[] {
  const names = namesOf(path);
  return names.map((_, depth) => names.slice(0, depth + 1).join('/'));
}

export function treeOf(sources: readonly Source[]): TreeNode[] {
  const root: TreeNode = { key: '', name: '', children: [] };
  const nodes = new Map<string, TreeNode>();
  for (const source of sources) {
    const names = namesOf(source.path);
    let node = root;
    keysTo(source.path).forEach((key, depth) => {
      if (!nodes.has(key))
        node.children.push(nodes.set(key, { key, name: names[depth], children: [] }).get(key)!);
      node = nodes.get(key)!;
    });
    node.source = source;
  }
  for (const { children } of [root, ...nodes.values()])
    children.sort((one, other) => NATURAL_ORDER.compare(one.name, other.name));
  return root.children;
}

/** A group that has no siblings starts open, and the others closed. `toggled` holds those that the user changed. */
export function visibleRows(
  nodes: readonly TreeNode[],
  toggled: ReadonlyMap<string, boolean>,
  level = 1,
): TreeRow[] {
  return nodes.flatMap((node) => {
    if (node.children.length === 0) return { node, level };
    const isOpen = toggled.get(node.key) ?? nodes.length === 1;
    return [{ node, level, isOpen }, ...(isOpen ? visibleRows(node.children, toggled, level + 1) : [])];
  });
}

/** A flat list of whole paths. */
export function matchingRows(sources: readonly Source[], search: string): TreeRow[] {
  return sources
    .filter(matcherOf(search))
    .sort((one, other) => NATURAL_ORDER.compare(one.path, other.path))
    .map((source) => ({
      node: { key: keysTo(source.path).at(-1)!, name: source.path, source, children: [] },
      level: 1,
    }));
}
