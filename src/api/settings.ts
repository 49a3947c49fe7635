import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';

const webAddress = z.url({
  protocol: /^https?$/,
  error: 'must be an http:// or https:// address',
  abort: true,
});

function between(min: number, max: number): z.ZodCoercedNumber {
  const error = `must be a number from ${min} to ${max}`;
  return z.coerce.number({ error }).min(min, error).max(max, error);
}

const count = (min: number, max: number): z.ZodCoercedNumber =>
  between(min, max).int('must be a whole number');

const DATABASE_FORM =
  'must be like postgres://user:password@host:5432/database, with the special characters of a password percent-encoded';

const Environment = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: count(0, 65535).default(8080),
  DATA_DIR: z
    .string()
    .default('data')
    .transform((path) => resolve(path)),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, hostname: /./, error: DATABASE_FORM, abort: true })
    .refine((address) => new URL(address).pathname.length > 1, DATABASE_FORM)
    .optional(),
  // Starting takes two at once.
  DATABASE_CONNECTIONS: count(2, 1000).optional(),
  S3_ENDPOINT: webAddress
    .refine((address) => !/[@?#]/.test(address), 'must have no user name, password or query')
    .optional(),
  S3_BUCKET: z
    .string()
    .regex(/^\w[\w.-]{2,254}$/, "must be a bucket's name")
    .optional(),
  S3_PREFIX: z
    .string()
    .regex(/^\/?\w[\w.-]*(\/\w[\w.-]*)*\/?$/, 'must be a path of letters, digits, dots and dashes')
    .optional(),
  S3_REGION: z
    .string()
    .regex(/^[a-z\d-]+$/i, "must be a region's name")
    .optional(),
  S3_ACCESS_KEY_ID: z.string().trim().optional(),
  S3_SECRET_ACCESS_KEY: z.string().trim().optional(),
  PUBLIC_URL: webAddress
    .refine((address) => new URL(address).pathname === '/', 'must have no path')
    .transform((address) => new URL(address).origin)
    .optional(),
  TRUST_PROXY: z
    .string()
    .transform((list) => list.split(',').map((address) => address.trim()))
    .pipe(z.array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'must list IP addresses or ranges')))
    .optional(),
  REGISTRATION: z.enum(['open', 'invite'], 'must be "open" or "invite"').default('open'),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// address' }).optional(),
  MAIL_FROM: z.string().includes('@', 'must hold an e-mail address').optional(),
  MAX_UPLOAD_GB: between(0.000001, 100_000).default(50),
  DISK_RESERVE_GB: between(0, 100_000).optional(),
  FILE_CHECK_SECONDS: between(0.001, 3600).default(30),
  // One core is left for the API and for stepping.
  RUN_WORKERS: count(0, 256).default(Math.max(1, Math.min(8, availableParallelism() - 1))),
  MAX_RUN_MINUTES: between(0.001, 10_080).default(60),
  MAX_STEP_SESSIONS: count(1, 10_000).default(64),
  MAX_WORKSPACE_STEP_SESSIONS: count(1, 10_000).default(32),
  MAX_USER_STEP_SESSIONS: count(1, 10_000).optional(),
  STEP_IDLE_MINUTES: between(0.001, 10_080).default(30),
  LOG_LEVEL: z.enum(['error', 'warn', 'info'], 'must be "error", "warn" or "info"').default('warn'),
  METRICS_TOKEN: z.string().min(16, 'must have at least 16 characters').optional(),
  ERROR_REPORT_URL: webAddress
    .refine((address) => !new URL(address).username, 'must have no user name')
    .optional(),
  CONTACT_EMAIL: z.email('must be an e-mail address').optional(),
  FEEDBACK_URL: webAddress.optional(),
  EXAMPLES_URL: webAddress.optional(),
  NOTEBOOK_URL: webAddress.optional(),
});

/** A message never repeats these. */
const SECRET_SETTINGS = [
  'DATABASE_URL',
  'S3_ENDPOINT',
  'SMTP_URL',
  'METRICS_TOKEN',
  'ERROR_REPORT_URL',
  'NOTEBOOK_URL',
];

/** The server's settings under the names of their environment variables. docs/server.md explains each. */
export type Settings = z.output<typeof Environment>;

export function readSettings(environment: Record<string, string | undefined>): Settings {
  const given = Object.entries(environment).filter(([, value]) => value?.trim());
  const result = Environment.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path: [name], message }) => {
    const found = SECRET_SETTINGS.includes(String(name)) ? '' : `, not "${environment[String(name)]}"`;
    return `${String(name)} ${message}${found}.`;
  });
  throw new Error(problems.join('\n'));
}

export function maxUploadBytes(settings: Settings): number {
  return Math.round(settings.MAX_UPLOAD_GB * 1e9);
}
