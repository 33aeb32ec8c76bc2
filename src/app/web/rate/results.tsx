import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Criterion, SCALES } from '../../../evaluation/rating/criteria.ts';
import type { StudyDetail } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { requestJson } from '../api.ts';
import { DownloadButton } from '../components/buttons.tsx';
import { Icon } from '../components/icon.tsx';
import { ErrorMessage, Spinner } from '../components/messages.tsx';
import { ShareLink } from '../components/share-link.tsx';
import { capitalize, formatCount, formatNumber } from '../format.ts';

const formatOptional = (value: number | null, words: (value: number) => string): string =>
  value === null ? '–' : words(value);
const formatPercent = (value: number): string => `${value.toFixed(0)}%`;
const formatDecimal = (value: number): string => value.toFixed(2);

function Figures({ study, criterion }: { study: StudyDetail; criterion: Criterion }): VNode {
  const isYesOrNo = SCALES[criterion].measure === 'nominal';
  const rows = study.figures.filter(
    (row) => row.criterion === criterion && (row.system !== null || study.systems.length > 1),
  );
  return (
    <table>
      <caption>
        <b>{capitalize(criterion)}</b> <span class="muted">{SCALES[criterion].prompt}</span>
      </caption>
      <thead>
        <tr>
          <th scope="col">System</th>
          <th scope="col">{isYesOrNo ? 'Yes' : 'Mean'}</th>
          <th scope="col">Agree</th>
          <th scope="col">Alpha</th>
          <th scope="col">Ratings</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ system, mean, agreement, alpha, ratings }) => (
          <tr key={system ?? ''} class={system === null ? 'muted' : undefined}>
            <th scope="row">{system ?? 'All together'}</th>
            <td>
              <b>{formatOptional(mean, isYesOrNo ? (share) => formatPercent(100 * share) : formatDecimal)}</b>
            </td>
            <td>{formatOptional(agreement, formatPercent)}</td>
            <td>{formatOptional(alpha, formatDecimal)}</td>
            <td>{formatNumber(ratings)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Raters({ study: { id, items, systems, paired, raters } }: { study: StudyDetail }): VNode {
  return (
    <section class="card stack">
      <div>
        <h2>Raters</h2>
        <p class="muted">
          {formatCount(items, 'question')} from {formatCount(systems.length, 'system')}
          {paired && ', on the same inputs'}. Give each rater this link.
        </p>
      </div>
      <ShareLink label="Link for raters" path={`ballot/${id}`} />
      {raters.length > 0 && (
        <ul class="raters">
          {raters.map(({ name, rated }) => (
            <li key={name}>
              <span>{name}</span>
              <progress aria-label={name} max={items} value={rated} />
              <span class="figure muted">
                {rated} of {items}
              </span>
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

export function Results({ id }: { id: string }): VNode {
  const study = useSignal<StudyDetail>();
  const [reading, saving] = [useAction(), useAction()];
  const refresh = (): Promise<void> =>
    reading.run(async () => {
      study.value = await requestJson(`studies/${id}`);
    });
  useEffect(() => void refresh(), []);
  const { value } = study;
  if (!value) return reading.error.value ? <ErrorMessage of={reading} /> : <Spinner>Counting…</Spinner>;
  return (
    <>
      <Raters study={value} />
      <section class="card stack">
        <div class="row tight wrap">
          <h2 class="grow">Results</h2>
          <button type="button" class="quiet" onClick={refresh}>
            <Icon name="again" />
            Refresh
          </button>
          {value.raters.length > 0 && (
            <div class="row tight">
              <DownloadButton path={`studies/${id}/export?table=figures`} action={saving}>
                Figures
              </DownloadButton>
              <DownloadButton path={`studies/${id}/export?table=ratings`} action={saving}>
                All ratings
              </DownloadButton>
            </div>
          )}
        </div>
        <ErrorMessage of={reading} />
        <ErrorMessage of={saving} />
        {value.raters.length ? (
          <>
            {value.criteria.map((criterion) => (
              <Figures key={criterion} study={value} criterion={criterion} />
            ))}
            <small>
              Means run from 1 to 4. “Agree” is the share of pairs of raters who gave the same score. Krippendorff’s
              alpha is 1 for full agreement and 0 for chance; it needs two raters, and scores that are not all the same.
            </small>
          </>
        ) : (
          <p class="muted">Nobody has rated yet.</p>
        )}
      </section>
    </>
  );
}
