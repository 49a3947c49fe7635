import { createHash, randomBytes, scrypt, timingSafeEqual } from 'node:crypto';
import pLimit from 'p-limit';

/** 256 random bits. Hexadecimal survives URLs, mail and a double click. */
export function newSecret(): string {
  return randomBytes(32).toString('hex');
}

/** A random secret cannot be guessed, so a fast hash protects it. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}

interface Cost {
  N: number;
  r: number;
  p: number;
}

/** 32 MB for each hash; the three passes make up in time for what that saves in memory. */
const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };
/** Node has four threads for hashing and for files; a burst of log-ins must not take them all. */
const inTurn = pLimit(2);

function derive(password: string, salt: Buffer, cost: Cost): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return inTurn(
    () =>
      new Promise<Buffer>((resolve, reject) => {
        scrypt(password.normalize('NFKC'), salt, 32, options, (error, key) =>
          error ? reject(error) : resolve(key),
        );
      }),
  );
}

/** The hash names its own cost, so a later release can raise it. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ['scrypt', COST.N, COST.r, COST.p, salt.toString('base64'), key.toString('base64')].join('$');
}

/** Takes as long without a hash as with one, so the time does not tell whether an account exists. */
export async function passwordMatches(password: string, hash: string | undefined): Promise<boolean> {
  if (hash === undefined) {
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt, key] = hash.split('$');
  const derived = await derive(password, Buffer.from(salt, 'base64'), {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  });
  return timingSafeEqual(derived, Buffer.from(key, 'base64'));
}
