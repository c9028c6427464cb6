import type { Dialect } from '../../shared/catalog.ts';

export function quoteName(name: string, dialect: Dialect): string {
  if (dialect === 'mysql') return `\`${name.replaceAll('`', '``')}\``;
  if (dialect === 'tsql') return `[${name.replaceAll(']', ']]')}]`;
  return `"${name.replaceAll('"', '""')}"`;
}

export function quotePath(path: string[], dialect: Dialect): string {
  return path.map((name) => quoteName(name, dialect)).join('.');
}

export function quoteText(text: string, dialect: Dialect): string {
  const backslashEscapes = dialect === 'mysql' || dialect === 'redshift';
  const quoted = `'${(backslashEscapes ? text.replaceAll('\\', '\\\\') : text).replaceAll("'", "''")}'`;
  return dialect === 'tsql' && /\P{ASCII}/u.test(text) ? `N${quoted}` : quoted;
}
