import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { formatNumber } from '../format.ts';
import { Icon } from './icon.tsx';

const PAGE_SIZE = 25;

interface Props<Item> {
  items: Item[];
  /** What the items are, in the plural. */
  name: string;
  children(item: Item): VNode;
}

/** A list of any length, of which only one page is ever in the document. */
export function PagedList<Item>({ items, name, children }: Props<Item>): VNode {
  const [requestedPage, setPage] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  const count = Math.ceil(items.length / PAGE_SIZE);
  const page = Math.max(0, Math.min(requestedPage, count - 1));
  const first = page * PAGE_SIZE;
  const shown = items.slice(first, first + PAGE_SIZE);
  const showPage = (other: number): void => {
    setPage(Math.min(other, count - 1) || 0);
    list.current?.focus({ preventScroll: true });
    list.current?.scrollIntoView();
  };
  return (
    <>
      <ul ref={list} class="list" aria-label={name} tabIndex={-1}>
        {shown.map(children)}
      </ul>
      {count > 1 && (
        <nav class="pager" aria-label={`Pages of ${name}`}>
          <span class="muted figure grow">
            {formatNumber(first + 1)}–{formatNumber(first + shown.length)} of {formatNumber(items.length)}
          </span>
          <button
            type="button"
            class="square"
            aria-label="Previous page"
            disabled={!page}
            onClick={() => showPage(page - 1)}
          >
            <Icon name="back" />
          </button>
          <input
            type="number"
            aria-label={`Page, of ${count}`}
            min={1}
            max={count}
            value={page + 1}
            onChange={(event) => showPage(event.currentTarget.valueAsNumber - 1)}
          />
          <button
            type="button"
            class="square"
            aria-label="Next page"
            disabled={page === count - 1}
            onClick={() => showPage(page + 1)}
          >
            <Icon name="next" />
          </button>
        </nav>
      )}
    </>
  );
}
