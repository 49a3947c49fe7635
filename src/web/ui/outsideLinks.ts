import { useParams } from 'react-router-dom';
import { useSite } from '../api/session';

/** Where help, feedback and the API examples are: at the configured addresses, or else in the built-in help. */
export function useOutsideLinks(): Record<'help' | 'feedback' | 'examples', string> {
  const site = useSite();
  const { workspaceId } = useParams();
  const workspace = workspaceId ? `/app/${encodeURIComponent(workspaceId)}` : '';
  const help = `${workspace}/help`;
  return {
    help,
    feedback: site?.feedback_url ?? `${help}/contacts`,
    examples: site?.examples_url ?? `${workspace || help}/api`,
  };
}

export const IN_NEW_TAB = { target: '_blank', rel: 'noreferrer' };
