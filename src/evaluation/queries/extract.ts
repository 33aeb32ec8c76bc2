// Recognizes a reply that is a SPARQL or SQL query.
import type { Reply } from '../replies.ts';

export interface QueryText {
  language: 'sparql' | 'sql';
  text: string;
}

const SPARQL_START =
  /^(?:PREFIX\s+[\w-]*:|BASE\s*<|ASK\s*(?:WHERE\s*)?\{|SELECT\s+(?:DISTINCT\s+|REDUCED\s+)?(?:\?\w|\*\s*(?:WHERE\s*)?\{|\([^{]{0,500}?AS\s+\?\w))/i;
const SQL_START = /^(?:SELECT\s|WITH\s+(?:RECURSIVE\s+)?\S{1,100}\s*(?:\([^)]{0,500}\)\s*)?AS\s*\()/i;
/** In lower case, "select ... from" is also English, so it needs some syntax. */
const SQL_EVIDENCE = /^(?:SELECT|WITH)\b|[=*(_"]|\w\.\w|;$|^select \w+ from \w+$/;

/** The query in a reply, bare or in a Markdown code block. */
export function extractQuery({ answer, isQuery }: Reply): QueryText | undefined {
  if (typeof answer !== 'string') return undefined;
  if (!isQuery && !/select|ask/i.test(answer)) return undefined;
  const fence = answer.indexOf('```');
  const block =
    fence < 0
      ? answer
      : answer
          .slice(fence + 3)
          .split('```')[0]
          .replace(/^\w*\r?\n/, '');
  const text = block.replace(/^(?:\s*(?:--|#) .*\n){1,20}/, '').trim();
  if (SPARQL_START.test(text)) return { language: 'sparql', text };
  const isSql = SQL_START.test(text) && (/^SELECT\b/.test(text) || /\bfrom\s/i.test(text)) && SQL_EVIDENCE.test(text);
  return isSql || isQuery ? { language: 'sql', text } : undefined;
}
