import type { ComponentChildren, VNode } from 'preact';
import type { Action } from '../action.ts';
import { downloadFile } from '../api.ts';
import { Icon } from './icon.tsx';

export function DeleteButton({
  what,
  action,
  remove,
}: {
  what: string;
  action: Action;
  remove(): Promise<void>;
}): VNode {
  const ask = action.on(async () => confirm(`Delete ${what}? This cannot be undone.`) && remove());
  return (
    <button type="button" class="quiet square" aria-label={`Delete ${what}`} title="Delete" onClick={ask}>
      <Icon name="bin" />
    </button>
  );
}

interface DownloadProps {
  path: string;
  action: Action;
  children: ComponentChildren;
  kind?: 'primary' | 'quiet';
  disabled?: boolean;
}

export function DownloadButton({ path, action, children, kind, disabled }: DownloadProps): VNode {
  return (
    <button type="button" class={kind} disabled={disabled} onClick={action.on(() => downloadFile(path))}>
      <Icon name="down" />
      {children}
    </button>
  );
}
