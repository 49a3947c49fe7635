import type { Kysely } from 'kysely';
import { key, partOf, required, unique } from './columns';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  const statements = [
    schema
      .createTable('users')
      .addColumn('id', 'text', key)
      .addColumn('email', 'text', unique)
      .addColumn('password_hash', 'text', required)
      .addColumn('first_name', 'text', required)
      .addColumn('last_name', 'text', required)
      .addColumn('organization', 'text', required)
      .addColumn('verified_at', 'text')
      .addColumn('created_at', 'text', required),
    schema
      .createTable('user_tokens')
      .addColumn('token_hash', 'text', key)
      .addColumn('user_id', 'text', partOf('users'))
      .addColumn('purpose', 'text', required)
      .addColumn('expires_at', 'text', required),
    schema.createIndex('user_tokens_by_user').on('user_tokens').column('user_id'),
    schema
      .createTable('user_documents')
      .addColumn('user_id', 'text', partOf('users'))
      .addColumn('kind', 'text', required)
      .addColumn('format_version', 'integer', required)
      .addColumn('text', 'text', required)
      .addPrimaryKeyConstraint('user_documents_key', ['user_id', 'kind']),
    schema
      .createTable('rate_counters')
      .addColumn('key_hash', 'text', key)
      .addColumn('count', 'integer', required)
      .addColumn('resets_at', 'text', required),
    schema
      .createTable('workspaces')
      .addColumn('id', 'text', key)
      .addColumn('owner_id', 'text', (column) => column.notNull().references('users.id'))
      .addColumn('name', 'text', required)
      .addColumn('description', 'text')
      .addColumn('preferences', 'text', required)
      .addColumn('access', 'text', required)
      .addColumn('file_count', 'integer', required)
      .addColumn('simulation_count', 'integer', required)
      .addColumn('created_at', 'text', required)
      .addUniqueConstraint('workspaces_name', ['owner_id', 'name']),
    schema
      .createTable('members')
      .addColumn('workspace_id', 'text', partOf('workspaces'))
      .addColumn('user_id', 'text', partOf('users'))
      .addColumn('role', 'text', required)
      .addColumn('created_at', 'text', required)
      .addPrimaryKeyConstraint('members_key', ['workspace_id', 'user_id']),
    schema.createIndex('members_by_user').on('members').column('user_id'),
    schema
      .createTable('invites')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', partOf('workspaces'))
      .addColumn('token_hash', 'text', unique)
      .addColumn('role', 'text', required)
      .addColumn('created_at', 'text', required)
      .addColumn('expires_at', 'text', required),
    schema.createIndex('invites_by_workspace').on('invites').column('workspace_id'),
    schema
      .createTable('api_keys')
      .addColumn('id', 'text', key)
      .addColumn('workspace_id', 'text', required)
      .addColumn('user_id', 'text', required)
      .addColumn('alias', 'text', required)
      .addColumn('key_hash', 'text', unique)
      .addColumn('created_at', 'text', required)
      // Keys go with the membership, so inviting somebody again does not revive theirs.
      .addForeignKeyConstraint(
        'api_keys_member',
        ['workspace_id', 'user_id'],
        'members',
        ['workspace_id', 'user_id'],
        (constraint) => constraint.onDelete('cascade'),
      ),
    schema.createIndex('api_keys_by_member').on('api_keys').columns(['workspace_id', 'user_id']),
    schema
      .createTable('files')
      .addColumn('id', 'text', key)
      // No cascade: a file's row may only go in a transaction that also lets go of its blob.
      .addColumn('workspace_id', 'text', (column) => column.notNull().references('workspaces.id'))
      .addColumn('blob_key', 'text', unique)
      .addColumn('name', 'text', required)
      .addColumn('search_name', 'text', required)
      .addColumn('size', 'bigint', required)
      .addColumn('source', 'text', required)
      .addColumn('notes', 'text', required)
      .addColumn('created_at', 'text', required)
      .addColumn('updated_at', 'text', required),
    // With the name, a search reads only this index.
    schema
      .createIndex('files_by_workspace')
      .on('files')
      .columns(['workspace_id', 'created_at', 'id', 'search_name']),
    schema
      .createTable('file_indexes')
      .addColumn('file_id', 'text', (column) => partOf('files')(column).primaryKey())
      .addColumn('text', 'text', required),
    schema
      .createTable('loose_blobs')
      .addColumn('blob_key', 'text', key)
      .addColumn('holder', 'text')
      .addColumn('renewed_at', 'text', required),
  ];
  for (const statement of statements) await statement.execute();
}
