import type { ComponentChildren, VNode } from 'preact';
import type { Action } from '../action.ts';
import { toPageMessage } from '../page-messages.ts';

interface Titled {
  title: string;
  children?: ComponentChildren;
}

export function Heading({ title, children }: Titled): VNode {
  return (
    <div class="heading">
      <h1>{title}</h1>
      {children && <p class="muted">{children}</p>}
    </div>
  );
}

export function ErrorMessage({ of }: { of: Action }): VNode | null {
  return of.error.value ? (
    <p role="alert" class="notice bad">
      {toPageMessage(of.error.value)}
    </p>
  ) : null;
}

export function Spinner({ children }: { children: ComponentChildren }): VNode {
  return (
    <p role="status" class="waiting muted">
      <span class="spinner" />
      {children}
    </p>
  );
}

export function EmptyState({ title, children, to }: Titled & { to?: [view: string, label: string] }): VNode {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p class="muted">{children}</p>
      {to && (
        <a class="button primary" href={`#/${to[0]}`}>
          {to[1]}
        </a>
      )}
    </div>
  );
}

/** A job under way, with the button that stops it. */
export function JobProgress({
  action,
  label,
  done,
  total,
}: {
  action: Action;
  label: string;
  done?: number;
  total?: number;
}): VNode {
  return (
    <div class="card row">
      <div class="grow stack tight">
        <span class="figure">{label}</span>
        {total ? (
          <progress aria-label="Progress" max={total} value={done} />
        ) : (
          <progress key="endless" aria-label="Progress" />
        )}
      </div>
      <button type="button" onClick={action.cancel}>
        Stop
      </button>
    </div>
  );
}
