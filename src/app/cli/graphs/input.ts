import { type Command, Option } from 'commander';
import type { Graph, GraphFormat, ReadOptions } from '../../../graph/index.ts';
import { GRAPH_FORMATS } from '../../../graph/readers/options.ts';
import { printNote, showProgress } from '../terminal.ts';

export interface GraphFlags
  extends Pick<
    ReadOptions,
    'rows' | 'headerRow' | 'sheet' | 'encoding' | 'dateOrder' | 'decimalMark' | 'quote' | 'arrayDelimiter' | 'relation'
  > {
  inputFormat?: GraphFormat;
  remoteContexts?: boolean;
}

/** Adds the options that say how to read a graph's files. */
export function addGraphOptions(command: Command): Command {
  const options = [
    new Option('--input-format <format>', 'for files whose name and content do not tell').choices(GRAPH_FORMATS),
    new Option('--rows <kind>', "what a table's rows are").choices(['triples', 'entities']),
    new Option('--header-row <number>', "the row that holds a table's header, counted from 1").argParser(Number),
    new Option('--sheet <name>', 'read only this sheet of a workbook, by name or position; repeatable').argParser(
      (name, names: string[] = []) => [...names, name],
    ),
    new Option('--encoding <name>', "a table's character set, such as windows-1252"),
    new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']),
    new Option('--decimal-mark <mark>', 'how to read 1,234 and 1.234').choices(['.', ',']),
    new Option('--quote <character>', 'the quotation character of a delimited file'),
    new Option('--array-delimiter <character>', "the separator of list items in a property graph's CSV"),
    new Option('--relation <name>', 'the name for edges that have none, such as "is twinned with"'),
    new Option('--remote-contexts', 'let a JSON-LD file fetch the contexts that it names'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading the graph:'));
  return command;
}

export function toReadOptions(flags: GraphFlags): ReadOptions {
  const { inputFormat: format, rows, headerRow, sheet, encoding, dateOrder, decimalMark, remoteContexts } = flags;
  const { quote, arrayDelimiter, relation } = flags;
  return {
    format,
    rows,
    headerRow,
    sheet,
    encoding,
    dateOrder,
    decimalMark,
    remoteContexts,
    quote,
    arrayDelimiter,
    relation,
  };
}

export async function openGraph(paths: string[], flags: GraphFlags): Promise<Graph> {
  const { readGraph } = await import('../../../graph/index.ts');
  const graph = await readGraph(paths, { ...toReadOptions(flags), onProgress: showProgress });
  for (const text of graph.notes) printNote(text);
  return graph;
}
