import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { PredicateReport } from '../../../generate/inspect/index.ts';
import type { GraphDetail } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { DownloadButton } from '../components/buttons.tsx';
import { type Choices, Picker } from '../components/fields.tsx';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage } from '../components/messages.tsx';
import { PagedList } from '../components/paged-list.tsx';
import { formatCount, formatNumber } from '../format.ts';
import { toPageMessage } from '../page-messages.ts';
import { patchGraph } from '../state.ts';
import { ChatModelForm } from './chat-model.tsx';
import { PredicateRow } from './predicate.tsx';
import { Tables } from './tables.tsx';

const MAX_TYPES = 10;
const LANGUAGES: Choices = [
  ['en', 'English'],
  ['es', 'Español'],
  ['de', 'Deutsch'],
  ['fr', 'Français'],
];

/** Unclear predicates first, then the others by rising confidence. */
const getCertainty = ({ uncertain, confidence }: PredicateReport): number => (uncertain ? -1 : confidence);

export function Report({ graph }: { graph: GraphDetail }): VNode {
  const { id, name, report, changed, lang = 'en', hasLexicon, hasReply } = graph;
  const [isChatOpen, setChatOpen] = useState(false);
  const configuring = useAction();
  const { triples, entities, named, types, predicates, tables } = report;
  const saving = useAction();
  // Editing a predicate must not move it from under the pointer, so the order is computed only when the settings change.
  const [usedIris, skippedIris] = useMemo(() => {
    const isSkipped = ({ skipped, uncertain }: PredicateReport): boolean => !!skipped && !uncertain;
    const used = predicates.filter((each) => !isSkipped(each)).sort((a, b) => getCertainty(a) - getCertainty(b));
    return [used, predicates.filter(isSkipped)].map((group) => group.map(({ iri }) => iri));
  }, [lang, hasLexicon, hasReply, predicates.length]);
  const predicatesByIri = new Map(predicates.map((predicate) => [predicate.iri, predicate]));
  const getPredicates = (iris: string[]): PredicateReport[] => iris.flatMap((iri) => predicatesByIri.get(iri) ?? []);
  const languages: Choices = LANGUAGES.some(([tag]) => tag === lang) ? LANGUAGES : [...LANGUAGES, [lang, lang]];
  const renderRow = (predicate: PredicateReport): VNode => (
    <PredicateRow key={predicate.iri} graphId={id} predicate={predicate} isChanged={changed.includes(predicate.iri)} />
  );
  // A table lists its own skipped rows.
  const notes = report.notes.filter((note) => !tables.some(({ source }) => note.startsWith(`${source}: skipped `)));
  const asked = predicates.filter(({ skipped }) => !skipped).length;
  return (
    <>
      <section class="card stack" aria-busy={configuring.busy.value}>
        <div class="row wrap bottom">
          <div class="grow">
            <h2 class="large">{name}</h2>
            <p class="muted">
              {formatCount(triples, 'fact')} about {formatCount(entities, 'thing')}
              {named < entities && `, ${formatNumber(named)} of them named`}. Questions can use{' '}
              {formatCount(asked, tables.length ? 'column' : 'predicate')}.
            </p>
          </div>
          <Picker
            label="Language of the headers"
            current={lang}
            choices={languages}
            onPick={(tag) => configuring.run(() => patchGraph(id, '', { lang: tag }))}
          />
          <a class="button primary" href="#/generate">
            Generate questions <Icon name="next" />
          </a>
        </div>
        {types.length > 0 && (
          <ul class="row tight wrap" aria-label="Kinds of things">
            {types.slice(0, MAX_TYPES).map(({ noun, count }) => (
              <li key={`${noun} ${count}`} class="tag">
                {noun} <span class="muted">{formatNumber(count)}</span>
              </li>
            ))}
            {types.length > MAX_TYPES && <li class="small muted">and {formatNumber(types.length - MAX_TYPES)} more</li>}
          </ul>
        )}
        {notes.length > 0 && (
          <ul class="notice notes" aria-label="Notes on reading">
            {notes.map((note) => (
              <li key={note}>{toPageMessage(note)}</li>
            ))}
          </ul>
        )}
        <ErrorMessage of={configuring} />
      </section>
      {tables.length > 0 && <Tables tables={tables} />}
      <div class="row wrap section">
        <div class="grow">
          <h2>What it will ask about</h2>
          <p class="muted">The least certain come first. If a question reads badly, edit it or switch it off.</p>
        </div>
        <button type="button" class="disclose" aria-expanded={isChatOpen} onClick={() => setChatOpen(!isChatOpen)}>
          Ask a chat model
        </button>
        {hasLexicon && (
          <button type="button" class="quiet" onClick={configuring.on(() => patchGraph(id, '', { lexicon: null }))}>
            Remove the wording file
          </button>
        )}
        <DownloadButton path={`graphs/${id}/lexicon`} action={saving} kind="quiet">
          Save the wording
        </DownloadButton>
      </div>
      <ErrorMessage of={saving} />
      {isChatOpen && <ChatModelForm graph={graph} />}
      {usedIris.length ? (
        <PagedList items={getPredicates(usedIris)} name="predicates in use">
          {renderRow}
        </PagedList>
      ) : (
        <p class="notice">Nothing was fit to ask about. The reasons are below.</p>
      )}
      {skippedIris.length > 0 && (
        <>
          <h2 class="section">What it skipped</h2>
          <PagedList items={getPredicates(skippedIris)} name="skipped predicates">
            {renderRow}
          </PagedList>
        </>
      )}
    </>
  );
}
