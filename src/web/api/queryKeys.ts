/** A key is invalidated together with every key that it is the beginning of. */
export const queryKeys = {
  user: ['user'],
  site: ['site'],
  preferences: (userId: string | undefined) => ['preferences', userId],
  workspaces: ['workspaces'],
  workspaceList: ['workspaces', 'list'],
  workspace: (id: string) => ['workspaces', 'one', id],
  collaborators: (workspaceId: string) => ['collaborators', workspaceId],
  invites: (workspaceId: string) => ['invites', workspaceId],
  inviteDetails: (token: string) => ['invite details', token],
  verification: (token: string) => ['verification', token],
  apiKeys: (workspaceId: string) => ['api keys', workspaceId],
  files: (workspaceId: string) => ['files', workspaceId],
};

/** Whether a key is that of something short which other people change: who has access, or a page of a list. */
export function isSharedList([subject, , part]: readonly unknown[]): boolean {
  return (
    part === 'page' ||
    [
      'user',
      'workspaces',
      'collaborators',
      'invites',
      'api keys',
      'machines',
      'controllers',
      'scenarios',
      'scans',
    ].includes(String(subject))
  );
}
