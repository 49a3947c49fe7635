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
