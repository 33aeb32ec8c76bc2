import { effect, useSignal } from '@preact/signals';
import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useAction } from './action.ts';
import { PupilView } from './class/pupil.tsx';
import { ClassView } from './class/view.tsx';
import { TextField } from './components/fields.tsx';
import { useFileDrop } from './components/file-drop.ts';
import { Icon } from './components/icon.tsx';
import { ErrorMessage, Heading, Spinner } from './components/messages.tsx';
import { ExploreView } from './explore/view.tsx';
import { capitalize } from './format.ts';
import { GenerateView } from './generate/view.tsx';
import { loadFiles } from './load/upload.ts';
import { LoadView } from './load/view.tsx';
import { createPersistedSignal } from './persisted-signal.ts';
import { PlayView } from './play/view.tsx';
import { BallotView } from './rate/ballot.tsx';
import { RateView } from './rate/view.tsx';
import { ReviewView } from './review/view.tsx';
import { navigate, PARTICIPANT_VIEWS, route } from './route.ts';
import { refreshSets, restoreState, status } from './state.ts';
import { needsToken, token } from './token.ts';

const VIEWS = new Map<string, FunctionComponent>([
  ['load', LoadView],
  ['generate', GenerateView],
  ['review', ReviewView],
  ['play', PlayView],
  ['class', ClassView],
  ['explore', ExploreView],
  ['rate', RateView],
]);

const theme = createPersistedSignal<'light' | 'dark' | ''>('theme', '');
effect(() => {
  document.documentElement.style.colorScheme = theme.value;
});

/** Switching back to the system's own scheme follows the system again. */
function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const other = system === 'dark' ? 'light' : 'dark';
  theme.value = theme.value === other ? '' : other;
}

function TokenForm(): VNode {
  const typed = useSignal('');
  const enter = (event: Event): void => {
    event.preventDefault();
    token.value = typed.value.trim();
    needsToken.value = false;
  };
  return (
    <div class="column stack">
      <Heading title="This server needs its token">
        Open the link that Querist printed when it started, or enter what follows “token=” in it.
      </Heading>
      <form class="card stack" onSubmit={enter}>
        <TextField label="Token" type="password" value={typed} pattern="\s*[!-~]+\s*" required />
        {token.value && (
          <p role="alert" class="notice bad">
            The last token was not accepted.
          </p>
        )}
        <div>
          <button type="submit" class="primary">
            Continue
          </button>
        </div>
      </form>
    </div>
  );
}

function Workspace({ view }: { view: string }): VNode {
  const starting = useAction();
  useEffect(() => void starting.run(restoreState), [starting]);
  useEffect(() => {
    // A failure shows at the next action, which refreshes again or reaches the server itself.
    const refresh = (): void => void (status.value && refreshSets().catch(() => {}));
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);
  useFileDrop((files) => {
    // These two views have file inputs for other purposes.
    if (!status.value || ['explore', 'rate'].includes(route.value[0])) return;
    navigate('load');
    loadFiles(files);
  });
  const View = VIEWS.get(view) as FunctionComponent;
  if (starting.error.value) return <ErrorMessage of={starting} />;
  return status.value ? <View /> : <Spinner>Opening your work…</Spinner>;
}

export function App(): VNode {
  const [name, id] = route.value;
  const isParticipant = PARTICIPANT_VIEWS.includes(name);
  const ParticipantView = name === 'quiz' ? PupilView : BallotView;
  const view = VIEWS.has(name) ? name : 'load';
  const main = useRef<HTMLElement>(null);
  const isFirst = useRef(true);
  useEffect(() => {
    document.title = `${capitalize(isParticipant ? name : view)} · Querist`;
    if (!isFirst.current) main.current?.focus({ preventScroll: true });
    isFirst.current = false;
    scrollTo(0, 0);
  }, [view, name, isParticipant]);

  return (
    <>
      <header class="bar">
        <button type="button" class="skip" onClick={() => main.current?.focus()}>
          Skip to the content
        </button>
        <span class="brand">
          <img src="icon.svg" alt="" width={26} height={26} />
          Querist
        </span>
        {!isParticipant && (
          <nav aria-label="Views">
            {[...VIEWS.keys()].map((each) => (
              <a key={each} href={`#/${each}`} aria-current={each === view ? 'page' : undefined}>
                {capitalize(each)}
              </a>
            ))}
          </nav>
        )}
        <button
          type="button"
          class="quiet square theme"
          aria-label="Switch between light and dark"
          onClick={switchTheme}
        >
          <Icon name="theme" />
        </button>
      </header>
      <main ref={main} tabIndex={-1}>
        {isParticipant ? (
          <ParticipantView key={id} id={id} />
        ) : needsToken.value ? (
          <TokenForm />
        ) : (
          <Workspace view={view} />
        )}
      </main>
    </>
  );
}
