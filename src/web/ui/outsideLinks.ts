import { useParams } from 'react-router-dom';
import { useSite } from '../api/session';

/** Where help and feedback are: at the configured addresses, or else in the built-in help. */
export function useOutsideLinks(): Record<'help' | 'feedback', string> {
  const site = useSite();
  const { workspaceId } = useParams();
  const workspace = workspaceId ? `/app/${encodeURIComponent(workspaceId)}` : '';
  const help = `${workspace}/help`;
  return {
    help,
    feedback: site?.feedback_url ?? `${help}/contacts`,
  };
}

export const IN_NEW_TAB = { target: '_blank', rel: 'noreferrer' };
