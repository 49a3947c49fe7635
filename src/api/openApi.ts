import { z } from 'zod';
import { ACCESS, spellings, splitRoute, type Contract } from '../contracts/contract';
import { ErrorBody } from '../contracts/errors';
import { SESSION_COOKIE } from './access';

type Json = Record<string, unknown>;

const BINARY = { type: 'string', format: 'binary' };

function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const converted = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  delete converted.$schema;
  return converted;
}

function security({ access, refusesKeys }: Contract): Json[] {
  if (access === 'user' || refusesKeys) return [{ session: [] }];
  const credentials = [{ session: [] }, { apiKey: [] }];
  return access === 'anyone' || access === 'reader' ? [{}, ...credentials] : credentials;
}

function parameters({ route, query }: Contract): Json[] {
  const inPath = [...route.matchAll(/:(\w+)/g)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const { properties = {}, required = [] } = query ? jsonSchema(query, 'input') : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function requestBody({ body, form }: Contract): Json | undefined {
  if (body) return { required: true, content: { 'application/json': { schema: jsonSchema(body, 'input') } } };
  if (!form) return undefined;
  const { properties, required = [] } = jsonSchema(form.fields, 'input');
  const schema = {
    type: 'object',
    properties: { [form.file]: BINARY, ...properties },
    required: [form.file, ...required],
  };
  return { required: true, content: { 'multipart/form-data': { schema } } };
}

function responses({ status, reply, download }: Contract): Json {
  const failure = { default: { $ref: '#/components/responses/Failure' } };
  if (download) {
    const content = { 'application/x-hdf5': { schema: BINARY } };
    return {
      200: { description: 'The file', content },
      206: { description: 'The range', content },
      ...failure,
    };
  }
  const content = reply && { 'application/json': { schema: jsonSchema(reply, 'output') } };
  return { [status]: { description: 'Success', content }, ...failure };
}

export function openApiDocument(contracts: Contract[], version: string): Json {
  const paths: Record<string, Json> = {};
  for (const contract of contracts) {
    const { method, path } = splitRoute(contract.route);
    const others = spellings(contract).slice(1).join(', ');
    const keys = contract.refusesKeys ? ' API keys are refused.' : '';
    const operations = (paths[path.replace(/:(\w+)/g, '{$1}')] ??= {});
    operations[method.toLowerCase()] = {
      summary: contract.summary,
      description: `Access: ${ACCESS[contract.access]}${keys}${others && ` Also served as ${others}.`}`,
      security: security(contract),
      parameters: parameters(contract),
      requestBody: requestBody(contract),
      responses: responses(contract),
    };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Separatrix',
      version,
      description: 'Every path is served with and without its last slash.',
    },
    paths,
    components: {
      securitySchemes: {
        session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
        apiKey: { type: 'apiKey', in: 'header', name: 'X-Api-Key' },
      },
      responses: {
        Failure: {
          description: 'Failure',
          content: { 'application/json': { schema: jsonSchema(ErrorBody, 'output') } },
        },
      },
    },
  };
}
