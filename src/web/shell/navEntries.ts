import {
  ChartLine,
  CirclePlay,
  CodeXml,
  Database,
  FileCode,
  Files,
  Grid3x3,
  LayoutDashboard,
  Magnet,
  NotebookPen,
  PencilRuler,
  Route,
  SlidersHorizontal,
  type LucideIcon,
} from 'lucide-react';
import { useLocation } from 'react-router-dom';
import { useSite } from '../api/session';

export interface NavItem {
  label: string;
  icon: LucideIcon;
  to: string;
  isActive?: boolean;
  isBeta?: boolean;
  isOutside?: boolean;
  /** Disables the item, and says why. */
  status?: '[Coming Soon]' | '[Future Scope]';
}
export type NavEntry = NavItem | 'divider';

export function useNavEntries(workspaceId: string): NavEntry[] {
  const examples = useSite()?.examples_url;
  const here = useLocation().pathname.replace(/\/$/, '');
  const root = `/app/${workspaceId}`;
  function at(path: string): Pick<NavItem, 'to' | 'isActive'> {
    const to = root + path;
    return { to, isActive: here === to || (path !== '' && here.startsWith(`${to}/`)) };
  }
  return [
    { label: 'Dashboard', icon: LayoutDashboard, ...at('') },
    { label: 'Simulations', icon: CirclePlay, ...at('/simulations') },
    { label: 'Scenarios', icon: Route, ...at('/scenarios') },
    { label: 'Scans', icon: Grid3x3, ...at('/scans') },
    { label: 'Plasma Control', icon: SlidersHorizontal, ...at('/pcs') },
    { label: 'Graphs', icon: ChartLine, ...at('/research/graphs') },
    { label: 'Files', icon: Files, ...at('/files') },
    { label: 'Reconstruct', icon: Magnet, ...at('/reconstruct') },
    { label: 'Jupyter', icon: NotebookPen, ...at('/jupyter') },
    { label: 'Replica Builder', icon: PencilRuler, isBeta: true, ...at('/replica-builder') },
    { label: 'Public API', icon: CodeXml, ...(examples ? { isOutside: true, to: examples } : at('/api')) },
    'divider',
    { label: 'LaTeX Editor', icon: FileCode, status: '[Coming Soon]', ...at('/editor') },
    { label: 'Fusion Database', icon: Database, status: '[Future Scope]', ...at('/database') },
  ];
}
