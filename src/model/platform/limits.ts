/** The platform's fixed limits. docs/server.md lists them beside those that are settings. */
export const LIMITS = {
  nameLength: 100,
  emailLength: 254,
  fileNameLength: 255,
  descriptionLength: 5000,
  passwordMinLength: 8,
  passwordMaxLength: 1024,
  pageSize: 1000,
  workspacePreferencesLength: 10_000,
  preferencesLength: 1_000_000,
  replicasLength: 16_000_000,
  bodyBytes: 1_000_000,
  recentPublicWorkspaces: 5,
  indexEntries: 20_000,
  /** Of one workspace, waiting or running. */
  queuedRuns: 1000,
  queuedScans: 10,
  scans: 200,
  controllers: 1000,
  scenarios: 1000,
} as const;
