import type { User } from '../contracts/auth';
import { hashSecret, newSecret } from './secrets';
import type { Database, TokenPurpose } from './tables';
import { DAY, fromNow, HOUR, now } from './time';
import { USER_COLUMNS } from './users';

export const TOKEN_LIFETIMES: Record<TokenPurpose, number> = {
  session: 30 * DAY,
  verify_email: 3 * DAY,
  reset_password: HOUR,
};

export async function issueToken(db: Database, userId: string, purpose: TokenPurpose): Promise<string> {
  const token = newSecret();
  await db
    .insertInto('user_tokens')
    .values({
      token_hash: hashSecret(token),
      user_id: userId,
      purpose,
      expires_at: fromNow(TOKEN_LIFETIMES[purpose]),
    })
    .execute();
  return token;
}

export function userOfToken(db: Database, token: string, purpose: TokenPurpose): Promise<User | undefined> {
  return db
    .selectFrom('user_tokens')
    .innerJoin('users', 'users.id', 'user_tokens.user_id')
    .select(USER_COLUMNS)
    .where('token_hash', '=', hashSecret(token))
    .where('purpose', '=', purpose)
    .where('expires_at', '>', now())
    .executeTakeFirst();
}

/** False when somebody else revoked it first. */
export async function revokeToken(db: Database, token: string): Promise<boolean> {
  const result = await db
    .deleteFrom('user_tokens')
    .where('token_hash', '=', hashSecret(token))
    .executeTakeFirst();
  return result.numDeletedRows > 0;
}
