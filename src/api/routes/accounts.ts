import type { CookieSerializeOptions } from '@fastify/cookie';
import type { FastifyReply, FastifyRequest } from 'fastify';
import * as auth from '../../contracts/auth';
import { invalid, refusal } from '../../contracts/errors';
import { isDuplicate } from '../../store/failures';
import { redeemInvite } from '../../store/invites';
import { takeTurns } from '../../store/locks';
import { firstJoinedAsGuest } from '../../store/members';
import { refundUse } from '../../store/rateCounters';
import { hashPassword, passwordMatches } from '../../store/secrets';
import { now } from '../../store/time';
import {
  findAccount,
  hasUsers,
  insertUser,
  markVerified,
  replacePassword,
  type Account,
} from '../../store/users';
import { issueToken, revokeToken, TOKEN_LIFETIMES, userOfToken } from '../../store/userTokens';
import { insertWorkspace } from '../../store/workspaces';
import { SESSION_COOKIE } from '../access';
import type { Context } from '../context';
import type { Mailer } from '../mailer';
import { mailRates, passwordRates, registrationRates, spend } from '../rateLimits';
import type { Serve } from '../serve';
import { INVITE_GONE } from './collaborators';

const FIRST_WORKSPACE = 'Personal workspace';
const LINK_GONE = 'This link is not valid. It may have expired or been used already.';

export function serveAccounts(serve: Serve, { store, settings }: Context, mailer: Mailer | undefined): void {
  const { db } = store;

  function cookieOptions(request: FastifyRequest): CookieSerializeOptions {
    const secure = request.protocol === 'https' || settings.PUBLIC_URL?.startsWith('https:');
    return { httpOnly: true, sameSite: 'lax', path: '/', secure };
  }

  function setSession(reply: FastifyReply, token: string): void {
    reply.setCookie(SESSION_COOKIE, token, {
      ...cookieOptions(reply.request),
      maxAge: TOKEN_LIFETIMES.session / 1000,
    });
  }

  /** Only wrong passwords count against the limit. */
  async function checkPassword(
    request: FastifyRequest,
    email: string,
    password: string,
  ): Promise<Account | undefined> {
    const rates = passwordRates(request.ip, email);
    await spend(store, rates);
    const account = await findAccount(db, email);
    if (!(await passwordMatches(password, account?.password_hash))) return undefined;
    await store.transaction((db) => refundUse(db, rates));
    return account;
  }

  async function deliver(request: FastifyRequest, sending: Promise<void>, detail: string): Promise<void> {
    await sending.catch((error: unknown) => {
      request.log.error({ err: error }, 'Mail could not be sent');
      throw refusal(503, 'mail_failed', detail);
    });
  }

  async function mailerFor(request: FastifyRequest, email: string): Promise<Mailer> {
    if (!mailer) {
      throw refusal(
        400,
        'mail_not_configured',
        'This server sends no mail. Its administrator can reset your password.',
      );
    }
    await spend(store, mailRates(request.ip, email));
    return mailer;
  }

  serve(auth.register, async ({ body: { password, invite, ...person }, request }) => {
    await spend(store, registrationRates(request.ip));
    const account = {
      ...person,
      password_hash: await hashPassword(password),
      verified_at: mailer ? null : now(),
    };
    const user = await store.transaction(async (db) => {
      // The first account needs no invite, since nobody could have sent one.
      const mustBeFirst = settings.REGISTRATION === 'invite' && !invite;
      if (mustBeFirst) await takeTurns(db, 'first account');
      if (mustBeFirst && (await hasUsers(db))) {
        throw refusal(
          403,
          'invite_required',
          'Registration on this server is by invite. Ask a colleague for a link.',
        );
      }
      const user = await insertUser(db, account).catch((error: unknown) => {
        throw isDuplicate(error)
          ? invalid('email', 'An account with this e-mail address exists already', 'unique')
          : error;
      });
      await insertWorkspace(db, user.id, { name: FIRST_WORKSPACE });
      if (invite && !(await redeemInvite(db, invite, user.id))) throw invalid('invite', INVITE_GONE);
      return user;
    });
    if (mailer) {
      const token = await issueToken(db, user.id, 'verify_email');
      const detail =
        'Your account was created, but its confirmation mail could not be sent. Log in to ask for another.';
      await deliver(request, mailer.sendVerification(user.email, token), detail);
    }
    return { ...user, verification_required: mailer !== undefined };
  });

  serve(auth.currentUser, async ({ user }) => user);

  serve(auth.logIn, async ({ body, request, reply }) => {
    const account = await checkPassword(request, body.email, body.password);
    if (!account) throw invalid(null, 'Wrong e-mail address or password.', 'invalid_credentials');
    if (mailer && account.verified_at === null) {
      throw refusal(
        403,
        'email_not_verified',
        'Confirm your e-mail address first, with the link that we mailed you.',
      );
    }
    setSession(reply, await issueToken(db, account.id, 'session'));
    return account;
  });

  serve(auth.logOut, async ({ request, reply }) => {
    const token = request.cookies[SESSION_COOKIE];
    if (token) await revokeToken(db, token);
    reply.clearCookie(SESSION_COOKIE, cookieOptions(request));
  });

  serve(auth.verifyEmail, async ({ query }) => {
    const user = await userOfToken(db, query.token, 'verify_email');
    if (!user) throw invalid('token', LINK_GONE);
    await markVerified(db, user.id);
    return { ...user, invited_to: (await firstJoinedAsGuest(db, user.id)) ?? null };
  });

  serve(auth.resendVerification, async ({ body: { email }, request }) => {
    const { sendVerification } = await mailerFor(request, email);
    const account = await findAccount(db, email);
    if (!account || account.verified_at !== null) return;
    const token = await issueToken(db, account.id, 'verify_email');
    await deliver(request, sendVerification(email, token), 'The mail could not be sent. Try again later.');
  });

  serve(auth.requestPasswordReset, async ({ body: { email }, request }) => {
    const { sendPasswordReset } = await mailerFor(request, email);
    const account = await findAccount(db, email);
    if (!account) return;
    const token = await issueToken(db, account.id, 'reset_password');
    await deliver(request, sendPasswordReset(email, token), 'The mail could not be sent. Try again later.');
  });

  serve(auth.resetPassword, async ({ body: { token, password } }) => {
    const user = await userOfToken(db, token, 'reset_password');
    if (!user) throw invalid('token', LINK_GONE);
    const hash = await hashPassword(password);
    await store.transaction(async (db) => {
      if (!(await revokeToken(db, token))) throw invalid('token', LINK_GONE);
      await replacePassword(db, user.id, hash);
    });
  });

  serve(auth.changePassword, async ({ user, body, request, reply }) => {
    if (!(await checkPassword(request, user.email, body.current_password))) {
      throw invalid('current_password', 'This is not your current password');
    }
    const hash = await hashPassword(body.password);
    const session = await store.transaction(async (db) => {
      await replacePassword(db, user.id, hash);
      return issueToken(db, user.id, 'session');
    });
    setSession(reply, session);
  });
}
