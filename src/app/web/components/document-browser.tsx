import { useSignal } from '@preact/signals';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { useAction } from '../action.ts';
import { request, requestJson } from '../api.ts';
import { formatTime } from '../format.ts';
import { navigate, route } from '../route.ts';
import { DeleteButton } from './buttons.tsx';
import { Picker } from './fields.tsx';
import { EmptyState, ErrorMessage, Spinner } from './messages.tsx';
import { useScrollIntoView } from './scroll.ts';

interface Props {
  /** The view's route, the documents' path in the API, and the name of one document. */
  view: string;
  path: string;
  name: string;
  form: VNode;
  empty: VNode;
  children(id: string): ComponentChildren;
}

/** A form that creates documents, beside the document that the route names, or else the newest. */
export function DocumentBrowser({ view, path, name, form, empty, children }: Props): VNode {
  const stored = useSignal<{ id: string; title: string; created: string }[]>();
  const action = useAction();
  const requestedId = route.value[1];
  const refresh = async (signal?: AbortSignal): Promise<void> => {
    stored.value = await requestJson(path, { signal });
  };
  useEffect(() => void action.run(refresh), [requestedId]);
  const all = stored.value ?? [];
  const open = all.find(({ id }) => id === requestedId) ?? (requestedId ? undefined : all[0]);
  const results = useScrollIntoView(requestedId && open?.id);
  const remove = (): Promise<void> =>
    request(`${path}/${open?.id}`, { method: 'DELETE' }).then(() => (requestedId ? navigate(view) : refresh()));
  return (
    <div class="split">
      {form}
      <div ref={results} class="stack">
        <ErrorMessage of={action} />
        {open ? (
          <>
            <div class="row tight bottom">
              <div class="grow">
                <Picker
                  label={name}
                  current={open.id}
                  choices={all.map(({ id, title, created }) => [id, `${title} · ${formatTime(created)}`])}
                  onPick={(id) => navigate(`${view}/${id}`)}
                />
              </div>
              <DeleteButton what={`“${open.title}”`} action={action} remove={remove} />
            </div>
            {children(open.id)}
          </>
        ) : stored.value && !action.busy.value ? (
          requestedId ? (
            <EmptyState title="Not found" to={[view, 'Show what is stored']}>
              It may have been deleted.
            </EmptyState>
          ) : (
            empty
          )
        ) : (
          !action.error.value && <Spinner>Opening…</Spinner>
        )}
      </div>
    </div>
  );
}
