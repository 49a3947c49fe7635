// The parts of the OpenAPI document that the reference shows, as flat lists.
import { groupBy } from 'es-toolkit';

export interface Schema {
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  prefixItems?: Schema[];
  anyOf?: Schema[];
  enum?: unknown[];
  default?: unknown;
}

type Content = { content?: Record<string, { schema: Schema }> };

interface OperationObject {
  summary: string;
  description: string;
  parameters: { name: string; in: string; required: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

export type OpenApiDocument = { paths: Record<string, Record<string, OperationObject>> };

export interface Field {
  /** With its parents, as in `results[].status.name`. */
  name: string;
  type: string;
  isRequired: boolean;
  note: string;
}

export interface Operation {
  method: string;
  path: string;
  summary: string;
  description: string;
  sections: { title: string; fields: Field[] }[];
}

const GROUPS: [title: string, pattern: RegExp][] = [
  ['Simulations', /simulation|twins|machines/],
  ['Graphs', /graph|group_templates/],
  ['Files', /files/],
  ['Workspaces', /workspace/],
  ['Accounts and installation', /./],
];

function typeOf({ type, items, prefixItems, anyOf, enum: values }: Schema): string {
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (anyOf) return [...new Set(anyOf.map(typeOf))].join(' | ');
  if (prefixItems) return `[${prefixItems.map(typeOf).join(', ')}]`;
  if (items) return items.anyOf || items.enum ? `(${typeOf(items)})[]` : `${typeOf(items)}[]`;
  return [type ?? 'any'].flat().join(' | ');
}

function fieldsOf(schema: Schema, parent = ''): Field[] {
  if (schema.anyOf) return schema.anyOf.flatMap((option) => fieldsOf(option, parent));
  if (schema.items) return fieldsOf(schema.items, `${parent}[]`);
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
    const name = parent ? `${parent}.${key}` : key;
    const fallback = child.default !== undefined && `Default: ${JSON.stringify(child.default)}`;
    const note = [child.description?.replace(/\.$/, ''), fallback].filter(Boolean).join('. ');
    const isRequired = schema.required?.includes(key) ?? false;
    return [{ name, type: typeOf(child), isRequired, note }, ...fieldsOf(child, name)];
  });
}

function sectionsOf({ parameters, requestBody, responses }: OperationObject): Operation['sections'] {
  const query = parameters.filter((parameter) => parameter.in === 'query');
  const inContent = (holder?: Content): Field[] =>
    Object.values(holder?.content ?? {}).flatMap(({ schema }) => fieldsOf(schema));
  const queryFields = fieldsOf({
    properties: Object.fromEntries(query.map(({ name, schema }) => [name, schema])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  });
  const [status, reply] = Object.entries(responses)[0];
  const given = [
    { title: 'Query', fields: queryFields },
    { title: `Body, as ${Object.keys(requestBody?.content ?? {})[0]}`, fields: inContent(requestBody) },
  ];
  const answered = inContent(reply).map((field) => ({ ...field, isRequired: false }));
  return [
    ...given.filter(({ fields }) => fields.length > 0),
    { title: `Answers ${status}`, fields: answered },
  ];
}

/** Those that hold every word of the search, by subject. */
export function groupOperations({ paths }: OpenApiDocument, search: string): [string, Operation[]][] {
  const words = search.toLowerCase().split(/\s+/);
  const operations = Object.entries(paths)
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) => ({
        ...operation,
        method: method.toUpperCase(),
        path,
        sections: sectionsOf(operation),
      })),
    )
    .filter(({ method, path, summary }) =>
      words.every((word) => `${method} ${path} ${summary}`.toLowerCase().includes(word)),
    );
  const groups = groupBy(operations, ({ path }) => GROUPS.find(([, pattern]) => pattern.test(path))![0]);
  return GROUPS.flatMap(([title]) => (groups[title] ? [[title, groups[title]]] : []));
}
