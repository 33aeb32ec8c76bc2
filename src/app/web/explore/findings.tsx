import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useId, useMemo } from 'preact/hooks';
import type { ExploredQuestion, GroupStatus, Thresholds } from '../../../explore/index.ts';
import type { ExplorationDetail } from '../../server/schemas.ts';
import { useAction } from '../action.ts';
import { requestJson } from '../api.ts';
import { DownloadButton } from '../components/buttons.tsx';
import { RadioGroup } from '../components/fields.tsx';
import { ErrorMessage, Spinner } from '../components/messages.tsx';
import { capitalize, formatCount, formatNumber } from '../format.ts';
import { GroupList } from './groups.tsx';
import { Trees } from './trees.tsx';

const BINS = 40;

interface SliderProps {
  score: 'relevance' | 'fluency';
  questions: ExploredQuestion[];
  calibrated: number;
  value: number;
  onMove(value: number): void;
}

/** A threshold, under a histogram of the scores that it cuts. */
function Slider({ score, questions, calibrated, value, onMove }: SliderProps): VNode {
  const id = useId();
  const { min, max, bins } = useMemo(() => {
    const scores = questions.flatMap((question) => question[score] ?? []);
    const min = Math.floor(100 * scores.reduce((a, b) => Math.min(a, b), calibrated)) / 100;
    const max = Math.max(min + 0.01, Math.ceil(100 * scores.reduce((a, b) => Math.max(a, b), calibrated)) / 100);
    const bins = Array.from({ length: BINS }, (_, bin) => ({
      middle: min + ((bin + 0.5) * (max - min)) / BINS,
      count: 0,
    }));
    for (const each of scores) bins[Math.min(BINS - 1, Math.floor((BINS * (each - min)) / (max - min)))].count++;
    return { min, max, bins };
  }, [questions, score, calibrated]);
  const maxCount = Math.max(1, ...bins.map(({ count }) => count));
  return (
    <div class="field threshold">
      <div class="row">
        <label for={id} class="grow">
          {capitalize(score)}, at least
        </label>
        <span class="figure">{value.toFixed(2)}</span>
      </div>
      <div class="histogram">
        {bins.map(({ middle, count }) => (
          <span
            key={middle}
            class={middle < value ? 'below' : undefined}
            style={{ height: `${100 * Math.sqrt(count / maxCount)}%` }}
          />
        ))}
      </div>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        step={0.01}
        value={value}
        onInput={(event) => onMove(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Findings({ id }: { id: string }): VNode {
  const detail = useSignal<ExplorationDetail>();
  const chosen = useSignal<Partial<Thresholds>>({});
  const list = useSignal('gap');
  const [selecting, saving] = [useAction(), useAction()];
  useEffect(() => {
    void selecting.run(async () => {
      detail.value = await requestJson<ExplorationDetail>(`explorations/${id}`);
      chosen.value = detail.value.chosen;
    });
  }, [id]);
  // One request at a time, and always a last one for where the sliders stopped.
  const setThresholds = (thresholds: Partial<Thresholds>): void => {
    chosen.value = thresholds;
    if (selecting.busy.value) return;
    void selecting.run(async () => {
      for (let sent: object | undefined; sent !== chosen.value;) {
        sent = chosen.value;
        detail.value = await requestJson(`explorations/${id}/thresholds`, { method: 'PUT', body: sent });
      }
    });
  };
  if (!detail.value) return selecting.error.value ? <ErrorMessage of={selecting} /> : <Spinner>Opening…</Spinner>;
  const { questions, groups, searches, thresholds, warning } = detail.value;
  const asked = questions.filter(({ found }) => found);
  const filterGroups = (status: string): typeof groups => groups.filter((group) => group.status === status);
  const formatTab = (status: GroupStatus, label: string): [string, string] => [
    status,
    `${label} (${formatNumber(filterGroups(status).length)})`,
  ];
  const exportPath = `explorations/${id}/export`;
  return (
    <>
      {warning && <p class="notice">{warning}</p>}
      <section class="card stack">
        <div class="row wrap">
          <div class="grow" role="status">
            <h2 class="large">
              Your facts answer {formatNumber(filterGroups('answered').length)} of{' '}
              {formatCount(groups.length, 'question')}
            </h2>
            <p class="muted">
              Asked{' '}
              {formatCount(
                groups.reduce((sum, { count }) => sum + count, 0),
                'time',
              )}{' '}
              in {formatCount(asked.length, 'wording')}.{' '}
              <span>{formatNumber(asked.filter(({ rejected }) => !rejected).length)} kept</span> as relevant and fluent.
            </p>
          </div>
          <DownloadButton path={`${exportPath}?format=xlsx`} action={saving} kind="primary">
            Excel
          </DownloadButton>
          <DownloadButton path={`${exportPath}?format=csv`} action={saving}>
            CSV
          </DownloadButton>
          <DownloadButton path={exportPath} action={saving}>
            JSON Lines
          </DownloadButton>
        </div>
        <div class="fields">
          {(['relevance', 'fluency'] as const).map((score) => (
            <Slider
              key={score}
              score={score}
              questions={asked}
              calibrated={thresholds[score]}
              value={chosen.value[score] ?? thresholds[score]}
              onMove={(value) => setThresholds({ ...chosen.value, [score]: value })}
            />
          ))}
        </div>
        <div>
          <button
            type="button"
            class="quiet flush"
            disabled={!Object.keys(chosen.value).length}
            onClick={() => setThresholds({})}
          >
            Use the calibrated thresholds
          </button>
        </div>
        <ErrorMessage of={selecting} />
        <ErrorMessage of={saving} />
      </section>
      <RadioGroup
        label="Show"
        value={list}
        choices={[
          formatTab('gap', 'Gaps'),
          formatTab('answered', 'Answered'),
          formatTab('off-topic', 'Off topic'),
          ['searches', `Searches (${formatNumber(searches)})`],
        ]}
      />
      {list.value === 'searches' ? (
        <Trees questions={questions} />
      ) : (
        <GroupList key={list.value} groups={filterGroups(list.value)} />
      )}
    </>
  );
}
