// One self-contained page: no script, and no request to anywhere.
import { escapeMarkup } from '../../export/index.ts';
import type { GateRun } from '../gate.ts';
import type { Graded } from '../grade.ts';
import type { Interval, Scores } from '../scores.ts';
import { formatActual, formatExpected, formatInterval, listSections, type Section } from './labels.ts';

const MAX_PREDICATES = 15;
const MAX_FAILURES = 500;

const STYLE = `
:root { color-scheme: light dark; --right: #2a7ab9; --abstained: light-dark(#c9ced6, #596170); --wrong: #d9622b;
  --text: light-dark(#1c2330, #e8ebf0); --muted: light-dark(#586174, #a3abba); --line: light-dark(#dfe3e9, #343b48); }
body { font: 15px/1.45 system-ui, sans-serif; color: var(--text); max-width: 72rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: .25rem; } h2 { font-size: 1.1rem; margin: 1.75rem 0 .5rem; }
small, th, dt { color: var(--muted); font-weight: 400; }
.gate { border-left: 4px solid var(--right); padding: .5rem .75rem; background: #8881; } .gate.failed { border-color: var(--wrong); }
.tiles { display: flex; flex-wrap: wrap; gap: .75rem; margin: 1rem 0; }
.tiles div { flex: 1 0 8rem; border: 1px solid var(--line); border-radius: 6px; padding: .6rem .8rem; }
.tiles strong { display: block; font-size: 1.7rem; }
.charts { columns: 30rem; column-gap: 2.5rem; } .charts section { break-inside: avoid; display: flow-root; }
table { width: 100%; border-collapse: collapse; table-layout: fixed; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .35rem; text-align: right; } th:first-child { text-align: left; overflow-wrap: anywhere; }
thead th { font-size: .8rem; } tbody th { color: inherit; }
svg { display: block; width: 100%; height: 18px; } line { stroke: var(--text); stroke-width: 2; }
.key::before { content: ""; display: inline-block; width: .7em; height: .7em; margin-right: .35em; background: var(--color); }
.key { margin-right: 1em; }
article { border-top: 1px solid var(--line); padding: .6rem 0; overflow-wrap: anywhere; } article h3 { font-size: 1rem; margin: 0; }
dl { display: grid; grid-template-columns: 5.5rem 1fr; margin: .3rem 0 0; } dd { margin: 0; white-space: pre-wrap; }`;

function formatTile(name: string, value: number | string, note: Interval | string): string {
  const caption = typeof note === 'string' ? note : `95% CI ${formatInterval(note)}`;
  return `<div>${name}<strong>${typeof value === 'number' ? value.toFixed(1) : value}</strong><small>${caption}</small></div>`;
}

function formatTiles({ overall, latencyMs }: GateRun['report']): string {
  const { intervals, retrieval } = overall;
  return [
    formatTile('Accuracy', overall.accuracy, intervals.accuracy),
    formatTile('Abstention', overall.abstention, intervals.abstention),
    formatTile('Hallucination', overall.hallucination, intervals.hallucination),
    retrieval ? formatTile('Recall@5', retrieval.recallAt[5], retrieval.intervals.recallAt[5]) : '',
    retrieval ? formatTile('MRR', retrieval.mrr, retrieval.intervals.mrr) : '',
    latencyMs ? formatTile('Median latency', `${latencyMs.median} ms`, `95th percentile ${latencyMs.p95} ms`) : '',
  ].join('');
}

/** A stacked bar of the three verdicts, with the interval of the accuracy as a line. */
function formatBar({ accuracy, abstention, hallucination, intervals }: Scores): string {
  const formatSegment = (start: number, width: number, color: string): string =>
    `<rect x="${start}%" width="${width}%" height="18" fill="var(--${color})"/>`;
  const [low, high] = intervals.accuracy;
  const description = `${accuracy}% right, ${abstention}% abstained, ${hallucination}% wrong`;
  return (
    `<svg role="img"><title>${description}</title>${formatSegment(0, accuracy, 'right')}` +
    `${formatSegment(accuracy, abstention, 'abstained')}${formatSegment(accuracy + abstention, hallucination, 'wrong')}` +
    `<line x1="${low}%" x2="${high}%" y1="9" y2="9"/></svg>`
  );
}

function formatSection({ title, rows }: Section, hasRetrieval: boolean): string {
  const headings = ['Questions', 'Accuracy', ...(hasRetrieval ? ['Recall@5'] : [])];
  const body = rows.map(([name, scores]) => {
    const cells = [scores.questions, scores.accuracy.toFixed(1), scores.retrieval?.recallAt[5].toFixed(1) ?? '-'];
    const numbers = headings.map((_, index) => `<td>${cells[index]}</td>`).join('');
    return `<tr><th scope="row">${escapeMarkup(name)}</th><td>${formatBar(scores)}</td>${numbers}</tr>`;
  });
  const header = `<td style="width:22%"></td><td style="width:33%"></td><th>${headings.join('</th><th>')}</th>`;
  return `<section><h2>${title}</h2><table><thead><tr>${header}</tr></thead><tbody>${body.join('\n')}</tbody></table></section>`;
}

function formatFailure(graded: Graded): string {
  const { question, verdict, retrieval } = graded;
  const fields = [
    ['Expected', formatExpected(graded)],
    ['Reply', formatActual(graded)],
    ['Proof', question.explanation],
    ['Retrieval', retrieval && `${Math.round(100 * retrieval.recall)}% of the gold passages`],
  ].flatMap(([name, value]) => (value ? `<dt>${name}</dt><dd>${escapeMarkup(value)}</dd>` : []));
  const notes = escapeMarkup([verdict, question.shape, question.difficulty.level, question.id].join(' · '));
  const query = `<details><summary><small>${notes}</small></summary><code>${escapeMarkup(question.sql ?? question.cypher ?? question.sparql)}</code></details>`;
  return `<article><h3>${escapeMarkup(question.question)}</h3>${query}<dl>${fields.join('')}</dl></article>`;
}

function formatFailures(title: string, failures: Graded[]): string {
  if (failures.length === 0) return '';
  const omitted = failures.length > MAX_FAILURES ? `<p>The first ${MAX_FAILURES} are shown.</p>` : '';
  return `<h2>${title} (${failures.length})</h2>${omitted}${failures.slice(0, MAX_FAILURES).map(formatFailure).join('\n')}`;
}

/** Charts of the scores, and each failure beside its proof. */
export function formatHtmlReport({ report, results }: GateRun): string {
  const newlyFailing = new Set(report.baseline?.newlyFailing);
  const failures = Map.groupBy(
    results.filter(({ verdict }) => verdict !== 'right'),
    ({ question }) => newlyFailing.has(question.id),
  );
  const gates = report.gates.map(
    ({ name, passed, message }) =>
      `<p class="gate${passed ? '' : ' failed'}"><strong>${passed ? 'Passed' : 'Failed'}: ${name}.</strong> ${escapeMarkup(message)}</p>`,
  );
  const legend = ['right', 'abstained', 'wrong'].map(
    (name) => `<span class="key" style="--color:var(--${name})">${name}</span>`,
  );
  const charts = listSections(report, MAX_PREDICATES).map((section) =>
    formatSection(section, Boolean(report.overall.retrieval)),
  );
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Querist evaluation report</title><style>${STYLE}</style>
<main><h1>Evaluation report</h1>
<small>${report.overall.questions.toLocaleString('en')} questions, ${report.unanswered} without a reply. Scores are from 0 to 100.</small>
${gates.join('')}<div class="tiles">${formatTiles(report)}</div>
<p>${legend.join('')}<small>The line is the 95% interval of the accuracy.</small></p>
<div class="charts">${charts.join('\n')}</div>
${formatFailures('Newly failing', failures.get(true) ?? [])}
${formatFailures(newlyFailing.size > 0 ? 'Other failures' : 'Failures', failures.get(false) ?? [])}
</main></html>
`;
}
