import type { Kysely } from 'kysely';
import type { WorkspaceAccess } from '../contracts/workspaces';
import type { GuestRole, Role } from '../model/platform/roles';
import type { GraphTables } from './graphTables';
import type { MachineTables } from './machineTables';
import type { ScanTables } from './scanTables';
import type { SimulationTables } from './simulationTables';

/** Times are ISO 8601 text in UTC, which sorts and compares alike in every SQL engine. */
export interface Tables extends GraphTables, SimulationTables, MachineTables, ScanTables {
  users: {
    id: string;
    email: string;
    password_hash: string;
    first_name: string;
    last_name: string;
    organization: string;
    verified_at: string | null;
    created_at: string;
  };
  user_tokens: { token_hash: string; user_id: string; purpose: TokenPurpose; expires_at: string };
  user_documents: { user_id: string; kind: DocumentKind; format_version: number; text: string };
  rate_counters: { key_hash: string; count: number; resets_at: string };
  workspaces: {
    id: string;
    owner_id: string;
    name: string;
    description: string | null;
    preferences: string;
    access: WorkspaceAccess;
    /** Of its files, and of the simulations that it lists. */
    file_count: number;
    simulation_count: number;
    created_at: string;
  };
  members: { workspace_id: string; user_id: string; role: Role; created_at: string };
  invites: {
    id: string;
    workspace_id: string;
    token_hash: string;
    role: GuestRole;
    created_at: string;
    expires_at: string;
  };
  api_keys: {
    id: string;
    workspace_id: string;
    user_id: string;
    alias: string;
    key_hash: string;
    created_at: string;
  };
  files: {
    id: string;
    workspace_id: string;
    blob_key: string;
    name: string;
    /** The name in lower case, since SQLite folds only ASCII. */
    search_name: string;
    size: number;
    source: 'uploaded' | 'simulated';
    /** The ids of its mapped graphs as a JSON list, so that listing files takes no join. */
    graphs: string;
    /** The `AUTO_MAP_VERSION` that has looked at all of it, or 0. */
    auto_map_version: number;
    notes: string;
    created_at: string;
    updated_at: string;
  };
  file_indexes: {
    file_id: string;
    text: string;
    /** A `StoredSearch` as JSON. */
    search: string | null;
  };
  loose_blobs: { blob_key: string; holder: string | null; renewed_at: string };
}

export type TokenPurpose = 'session' | 'verify_email' | 'reset_password';
export type DocumentKind = 'preferences' | 'replicas';
export type Database = Kysely<Tables>;
