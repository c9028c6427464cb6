import { z } from 'zod';
import type { Call } from './call.ts';
import { Catalog, Dialect } from './catalog.ts';
import { Cell } from './cells.ts';

export const SourceInfo = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(['sample', 'file', 'import', 'server']),
  dialect: Dialect,
  /** A path or an address, never with a password. */
  location: z.string(),
});
export type SourceInfo = z.infer<typeof SourceInfo>;

export const ServerDialect = Dialect.exclude(['sqlite', 'duckdb']);
export type ServerDialect = z.infer<typeof ServerDialect>;

/** How to reach a database server. The password travels apart from this, and never back to a front end. */
export const ServerSettings = z.object({
  dialect: ServerDialect,
  /** A name, an address, or the path of a local socket. */
  host: z.string().trim().min(1, 'Type the name or address of the server.'),
  /** Without it: the engine's usual port. */
  port: z.number().int().min(1).max(65_535, 'A port is at most 65535.').optional(),
  /** Trino calls this a catalog. */
  database: z.string().trim().default(''),
  /** The schema whose tables need no prefix. Without it: the login's own. */
  schema: z.string().trim().optional(),
  user: z.string().trim().default(''),
  /** Without it: `verify`, except on this computer. `encrypt` accepts any certificate. */
  tls: z.enum(['verify', 'encrypt', 'off']).optional(),
  /** A PEM file with the authority that signed the server's certificate. */
  caFile: z.string().trim().optional(),
  /** SQL Server only, like the two below. */
  instance: z.string().trim().optional(),
  windowsAuthentication: z.boolean().optional(),
  /** A database user who can only read, for a login that can do more. */
  runAs: z.string().trim().optional(),
});
export type ServerSettings = z.infer<typeof ServerSettings>;

export const PageRequest = z.object({
  resultId: z.string(),
  offset: z.number().int().min(0),
  limit: z.number().int().min(1).max(10_000),
  sort: z.array(z.object({ column: z.number().int().min(0), descending: z.boolean() })).default([]),
  filters: z
    .array(
      z.object({
        column: z.number().int().min(0),
        test: z.enum(['contains', 'equals', 'at-least', 'at-most']),
        value: z.string(),
      }),
    )
    .default([]),
});
export type PageRequest = z.output<typeof PageRequest>;

/** `total` counts the rows that pass the filters. It is still growing while `complete` is false. */
export const Page = z.object({ rows: z.array(z.array(Cell)), total: z.number(), complete: z.boolean() });
export type Page = z.infer<typeof Page>;

const forSource = z.object({ sourceId: z.string() });

export const ConnectRequest = z.object({
  settings: ServerSettings,
  password: z.string().optional(),
  /** A connection string to take the password from, where none was typed. */
  pasted: z.string().optional(),
  name: z.string().trim().optional(),
  /** The saved source that is being changed. Its password is kept for as long as the server and user stay the same. */
  sourceId: z.string().optional(),
});
export type ConnectRequest = z.output<typeof ConnectRequest>;

export const sourceCalls = {
  /** The samples, then the user's own. */
  'sources:list': { input: z.void(), output: z.array(SourceInfo) },
  /** `target` is a file, a database URL, a saved name or a sample. Without it: the environment's choice, or `shop`. */
  'sources:open': {
    input: z.object({ target: z.string().optional(), password: z.string().optional() }),
    output: SourceInfo,
  },
  'sources:remove': { input: forSource, output: z.void() },
  /** Points a source at its file's new place, keeping its conversations and glossary. */
  'sources:relocate': { input: forSource.extend({ path: z.string() }), output: SourceInfo },
  /** Reads the tables and their profile again. */
  'sources:refresh': { input: forSource, output: z.void() },
  /** With hidden tables, so that they can be shown again. */
  'sources:catalog': { input: forSource, output: Catalog },
  /** Reads a URL, or an ADO, ODBC, JDBC or libpq string. */
  'servers:parse': {
    input: z.object({ text: z.string().max(10_000, 'That is too long for a connection string.') }),
    output: z.object({ settings: ServerSettings, hasPassword: z.boolean() }),
  },
  'servers:test': { input: ConnectRequest, output: z.object({ tables: z.number() }) },
  /** Tests, then saves. Also how a password is given after `password-needed`. */
  'servers:connect': { input: ConnectRequest, output: SourceInfo },
  /** What the form starts with. Without a keychain, a password lasts until the app closes. */
  'servers:form': {
    input: z.object({ sourceId: z.string().optional() }),
    output: z.object({
      keychain: z.boolean(),
      saved: z.object({ name: z.string(), settings: ServerSettings, passwordKnown: z.boolean() }).nullable(),
    }),
  },
  /** Rows of a result, sorted and filtered over the whole of it. Fails as `result-gone` after a restart. */
  'results:page': { input: PageRequest, output: Page },
} satisfies Record<string, Call>;

export const sourceEvents = {
  'sources:changed': z.object({ sourceId: z.string() }),
};
