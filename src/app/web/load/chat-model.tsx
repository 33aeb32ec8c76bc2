import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { GraphDetail } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { requestJson } from '../api.ts';
import { TextField } from '../components/fields.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { patchGraph } from '../state.ts';

/** The user carries the prompt to a chat window and its reply back, so Querist itself sends nothing. */
export function ChatModelForm({ graph: { id, lang, hasReply } }: { graph: GraphDetail }): VNode {
  const [prompt, disclosure, reply, copyStatus] = [useSignal(''), useSignal(''), useSignal(''), useSignal('')];
  const [fetching, applying] = [useAction(), useAction()];
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    void fetching.run(async () => {
      ({ prompt: prompt.value, disclosure: disclosure.value } = await requestJson<Record<string, string>>(
        `graphs/${id}/prompt`,
      ));
    });
  }, [lang]);
  const copyPrompt = async (): Promise<void> => {
    section.current?.querySelector('textarea')?.select();
    try {
      await navigator.clipboard.writeText(prompt.value);
      copyStatus.value = 'Copied. Paste it into any chat model.';
    } catch {
      // Browsers offer the clipboard only on HTTPS and on this machine.
      copyStatus.value = 'The prompt is selected. Press Ctrl+C to copy it.';
    }
  };
  const applyReply = applying.on(async () => {
    await patchGraph(id, '', { reply: reply.value });
    reply.value = '';
  });
  return (
    <section
      ref={section}
      class="card chat"
      aria-label="Chat model"
      aria-busy={fetching.busy.value || applying.busy.value}
    >
      <div class="stack tight">
        <TextField
          label="1. The prompt"
          value={prompt}
          rows={7}
          readOnly
          hint={disclosure.value && `It holds ${disclosure.value}. Nothing is sent until you paste it.`}
        />
        <div class="row tight wrap">
          <button type="button" disabled={!prompt.value} onClick={copyPrompt}>
            Copy prompt
          </button>
          <small role="status">{copyStatus.value}</small>
        </div>
        <ErrorMessage of={fetching} />
      </div>
      <form class="stack tight" onSubmit={applyReply}>
        <TextField
          label="2. Paste reply"
          value={reply}
          rows={7}
          required
          hint="The whole reply, as it is. It changes wording, never an answer, and your own edits are kept."
        />
        <div class="row tight wrap">
          <button type="submit" class="primary">
            Apply reply
          </button>
          {hasReply && (
            <button type="button" class="quiet" onClick={applying.on(() => patchGraph(id, '', { reply: null }))}>
              Remove the applied reply
            </button>
          )}
        </div>
        <ErrorMessage of={applying} />
      </form>
    </section>
  );
}
