import { Command } from 'commander';

const SETTINGS = '\nDATA_DIR, DATABASE_URL and the S3 settings name the installation, as for `serve`.';

export function backupCommand(): Command {
  return new Command('backup')
    .description('copy the whole installation into a new folder, also while it runs')
    .argument('<folder>')
    .addHelpText('after', SETTINGS)
    .action(async (folder: string) => (await import('./runBackup')).runBackup(folder));
}

export function restoreCommand(): Command {
  return new Command('restore')
    .description('fill an empty installation from a backup')
    .argument('<folder>')
    .addHelpText('after', SETTINGS)
    .action(async (folder: string) => (await import('./runBackup')).runRestore(folder));
}

export function migrateCommand(): Command {
  return new Command('migrate')
    .description('move the embedded installation in DATA_DIR to PostgreSQL')
    .requiredOption('--to <url>', 'of an empty database: postgres://user:password@host/name')
    .addHelpText(
      'after',
      '\nWith the S3 settings the files go to that store. Otherwise they stay in DATA_DIR.',
    )
    .action(async ({ to }: { to: string }) => (await import('./runBackup')).runMigrate(to));
}
