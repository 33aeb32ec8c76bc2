import type { VNode } from 'preact';
import type { TableReport } from '../../../graph/index.ts';
import { PagedList } from '../components/paged-list.tsx';
import { capitalize, formatCount, formatNumber } from '../format.ts';
import { toPageMessage } from '../page-messages.ts';

const MAX_LISTED_ROWS = 8;
const MAX_PREVIEW_ROWS = 3;

function describeSkipped({ reason, rows, rowCount }: TableReport['skipped'][number]): string {
  const listed = rows.slice(0, MAX_LISTED_ROWS);
  const remainder = rowCount > listed.length ? ` and ${formatNumber(rowCount - listed.length)} more` : '';
  return `left out ${rowCount === 1 ? 'row' : 'rows'} ${listed.join(', ')}${remainder}: ${reason}`;
}

function TableSummary({ table, isOpen }: { table: TableReport; isOpen: boolean }): VNode {
  const { source, title, headerRows, columns, rowCount, preview, changes, skipped } = table;
  const header = headerRows.length ? `header in row ${headerRows.join(' and ')}` : 'no header';
  const notes = [...changes, ...skipped.map(describeSkipped)].map((note) => capitalize(toPageMessage(note)));
  return (
    <li class="stack tight">
      <details open={isOpen}>
        <summary>
          <span>
            <b>{title ?? source}</b> · {formatCount(rowCount, 'row')} · {header}
          </span>
        </summary>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard. */}
        <section class="preview" tabIndex={0} aria-label={`First rows of ${source}`}>
          <table>
            <thead>
              <tr>
                {columns.map((column, index) =>
                  column ? (
                    <th key={index} scope="col">
                      {column}
                    </th>
                  ) : (
                    <td key={index} />
                  ),
                )}
              </tr>
            </thead>
            <tbody>
              {preview.slice(0, MAX_PREVIEW_ROWS).map((row, rowIndex) => (
                <tr key={rowIndex}>
                  {row.map((cell, index) => (
                    <td key={index}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      </details>
      {notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </li>
  );
}

export function Tables({ tables }: { tables: TableReport[] }): VNode {
  return (
    <>
      <h2 class="section">How it read your {tables.length === 1 ? 'table' : 'tables'}</h2>
      <PagedList items={tables} name="tables">
        {(table) => <TableSummary key={table.source} table={table} isOpen={tables.length <= 2} />}
      </PagedList>
    </>
  );
}
