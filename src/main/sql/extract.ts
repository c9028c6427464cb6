const QUERY_START = String.raw`select\b|with\s+(?:recursive\s+)?(?:\w+|"[^"]+")\s*(?:\([^)]*\)\s*)?as\s*(?:(?:not\s+)?materialized\s*)?\(`;
const WRITE_START = String.raw`(?:insert\s+(?:or \w+\s+)?into|replace\s+into|merge\s+into|delete\s+from|update\s+\S+(?: \S+)?\s+set|(?:drop|alter|create)\s+(?:temp\w* |unique )?(?:table|view|index|database|schema|trigger)|truncate\s+\S|attach\s+(?:database|')|pragma\s+\w|vacuum\b)`;
const STATEMENT = `(?:${QUERY_START}|${WRITE_START})`;
const QUOTED_OR_COMMENT = String.raw`'(?:[^']|'')*(?:'|$)|"[^"]*(?:"|$)|\x60[^\x60]+\x60|\[[^\]\n]*\]|--[^\n]*|/\*[^]*?(?:\*/|$)`;
const CLAUSE =
  'select|from|where|join|left|right|inner|cross|full|on|group|order|having|limit|union|intersect|except|and|or|when|else|end';
/** A semicolon, a closing fence, or a line that starts as prose does. */
const END = String.raw`;|\x60\x60\x60|(?<![,(\s])\s*\n\s*\n\s*(?!(?:${CLAUSE})\b)(?=[a-z*#]\S*\s)|\n(?=(?:this (?:query|will|sql)|explanation:|note:|answer:|sqlresult:|question:))`;

/** Where the statement at the start of `text` ends, if it does. Quoted text and comments never end it. */
function statementEnd(text: string): number | undefined {
  for (const match of text.matchAll(new RegExp(`(${END})|${QUOTED_OR_COMMENT}`, 'gi')))
    if (match[1]) return match.index;
  return undefined;
}

export const withoutThinking = (reply: string): string =>
  reply.replace(/^[^]*<\/think(?:ing)?>|<think(?:ing)?>[^]*$/i, '').trim();

/** The reply from its first statement on. A fence is trusted first, then a line's start, then capitals inside prose. */
function fromStatement(reply: string): string | undefined {
  const text = withoutThinking(reply);
  const wrapped =
    /^(?:```\w*\s*)?[[{]/.test(text) && new RegExp(String.raw`"\s*${STATEMENT}(?:[^"\\]|\\.)*"`, 'i').exec(text);
  if (wrapped)
    return wrapped[0]
      .slice(1, -1)
      .replace(/\\(u[\da-f]{4}|.)/gi, (escape, code) =>
        /^[u"\\/bfnrt]/.test(code) ? JSON.parse(`"${escape}"`) : code,
      );
  const comments = String.raw`(?:\s*(?:--[^\n]*\n|/\*[^]*?\*/))*`;
  const start =
    new RegExp(String.raw`\x60\x60\x60\w*?${comments}\s*(?=${STATEMENT})`, 'i').exec(text) ??
    new RegExp(String.raw`^${comments}\s*(?=${STATEMENT})`, 'i').exec(text) ??
    new RegExp(String.raw`(?:\n|:)\s*(?=${STATEMENT})`, 'i').exec(text) ??
    /\b(?=SELECT\s)/.exec(text);
  if (!start) return undefined;
  const at = start.index + start[0].length;
  const quote = /[`"]$/.exec(text.slice(0, at).replace(/```$/, ''))?.[0];
  return quote ? text.slice(at).replace(new RegExp(`${quote}[^${quote}]*$`), '') : text.slice(at);
}

/** The one statement in a model's reply, without fences, prose, thinking, JSON wrappers or later statements. */
export function extractSql(reply: string): string | undefined {
  const text = fromStatement(reply);
  return text?.slice(0, statementEnd(text)).trim();
}

/** Whether a reply that is still being written already holds a whole statement. */
export function holdsWholeSql(reply: string): boolean {
  const text = /^\s*(?:```json\s*)?[[{]/.test(reply) ? undefined : fromStatement(reply);
  return text !== undefined && statementEnd(text) !== undefined;
}

export const isWrite = (sql: string): boolean => new RegExp(`^${WRITE_START}`, 'i').test(sql);
