import { z } from 'zod';
import { LIMITS } from '../model/platform/limits';
import { contract } from './contract';
import { jsonText, text } from './fields';

/** Room for quotes, which are escaped in the body, and for characters of several bytes. */
const BYTES_PER_CHARACTER = 3;

const revision = z.string().describe('Changes whenever the text does');
const if_revision = text('If revision')
  .nullish()
  .describe('Save only if the stored text still has this revision, and answer 409 otherwise');

const Preferences = z.object({ preferences: jsonText('Preferences', LIMITS.preferencesLength), if_revision });
const Replicas = z.object({ persistence: jsonText('Persistence', LIMITS.replicasLength), if_revision });

export const readPreferences = contract({
  route: 'GET /me/preferences/',
  summary: 'Read your preferences',
  access: 'user',
  status: 200,
  reply: z.object({ preferences: z.string(), revision }),
});

export const savePreferences = contract({
  route: 'PUT /me/preferences/',
  summary: 'Replace your preferences',
  access: 'user',
  body: Preferences,
  bodyBytes: BYTES_PER_CHARACTER * LIMITS.preferencesLength,
  status: 200,
  reply: readPreferences.reply,
});

export const readReplicas = contract({
  route: 'GET /me/replica_builder_persistence/',
  aliases: ['GET /me/replica-builder/persistence/'],
  summary: 'Read your saved replicas; empty if there are none',
  access: 'user',
  status: 200,
  reply: z.object({ persistence: z.string(), revision }),
});

export const saveReplicas = contract({
  route: 'PUT /me/replica_builder_persistence/',
  aliases: [
    'POST /me/replica_builder_persistence/',
    'PUT /me/replica-builder/persistence/',
    'POST /me/replica-builder/persistence/',
  ],
  summary: 'Replace your saved replicas',
  access: 'user',
  body: Replicas,
  bodyBytes: BYTES_PER_CHARACTER * LIMITS.replicasLength,
  status: 200,
  reply: readReplicas.reply,
});
