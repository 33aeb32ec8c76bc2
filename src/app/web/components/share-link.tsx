import type { VNode } from 'preact';
import { Icon } from './icon.tsx';

/** `path` is a participant's route. */
export function ShareLink({ label, path }: { label: string; path: string }): VNode {
  const link = new URL(`#/${path}`, location.href).href;
  return (
    <>
      <div class="row tight">
        <input
          class="grow"
          aria-label={label}
          value={link}
          readOnly
          onFocus={(event) => event.currentTarget.select()}
        />
        <a class="button" href={link} target="_blank" rel="noreferrer">
          Open <Icon name="next" />
        </a>
      </div>
      {/^(localhost|127\.|\[::1)/.test(location.host) && (
        <small>
          It works only on this computer. For other devices, see “Who may call” in the manual of the HTTP API.
        </small>
      )}
    </>
  );
}
