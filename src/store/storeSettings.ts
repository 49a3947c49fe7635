/** Where the data lives, under the names of the environment variables. docs/server.md explains each. */
export interface StoreSettings {
  DATA_DIR: string;
  DATABASE_URL?: string;
  DATABASE_CONNECTIONS?: number;
  S3_ENDPOINT?: string;
  S3_BUCKET?: string;
  S3_PREFIX?: string;
  S3_REGION?: string;
  S3_ACCESS_KEY_ID?: string;
  S3_SECRET_ACCESS_KEY?: string;
}

/** None of these has a default, so files can only go where they were told to. */
export const S3_REQUIRED = ['S3_ENDPOINT', 'S3_BUCKET', 'S3_ACCESS_KEY_ID', 'S3_SECRET_ACCESS_KEY'] as const;

export type S3Settings = StoreSettings & Required<Pick<StoreSettings, (typeof S3_REQUIRED)[number]>>;

/** Undefined when files stay in the folder. Throws when S3 is set up by half. */
export function s3Settings(settings: StoreSettings): S3Settings | undefined {
  const given = [...S3_REQUIRED, 'S3_PREFIX', 'S3_REGION'] as const;
  const first = given.find((name) => settings[name]);
  if (!first) return undefined;
  const missing = S3_REQUIRED.filter((name) => !settings[name]);
  if (missing.length > 0) throw new Error(`${first} is set, so ${missing.join(', ')} must be set too.`);
  return settings as S3Settings;
}

/** For messages, so without a password. */
export function describePlaces(settings: StoreSettings): { database: string; files: string } {
  const { DATA_DIR, DATABASE_URL, S3_ENDPOINT, S3_BUCKET } = settings;
  const url = DATABASE_URL ? new URL(DATABASE_URL) : undefined;
  return {
    database: url ? `PostgreSQL at ${url.host}${url.pathname}` : DATA_DIR,
    files: S3_ENDPOINT ? `the bucket ${S3_BUCKET} at ${new URL(S3_ENDPOINT).host}` : DATA_DIR,
  };
}
