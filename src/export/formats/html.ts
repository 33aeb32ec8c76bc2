import { DEFAULT_TITLE, type Exporter, renderQuestions } from '../exporter.ts';
import { escapeMarkup } from '../markup.ts';
import { createPrintedQuestion, type PrintedQuestion } from '../printed-question.ts';
import { getTranslation } from '../translations.ts';

const STYLE = `
body { font: 12pt/1.45 Georgia, serif; color: #111; background: #fff; max-width: 42em; margin: 2em auto; padding: 0 1em; }
h1, h2 { font-family: system-ui, sans-serif; }
header p { display: flex; gap: 2em; margin: 1.5em 0 2.5em; }
header span { flex: 1; border-bottom: 1px solid #777; }
header span:first-child { flex: 3; }
ol { padding-left: 2.5em; }
ol.questions > li, #key li { break-inside: avoid; margin-bottom: 1.1em; }
li p { margin: 0 0 0.3em; }
bdi { white-space: pre-line; overflow-wrap: anywhere; }
ol.options { display: grid; grid-template-columns: 1fr 1fr; gap: 0.15em 2.5em; padding-left: 1.6em; }
.blank { height: 1.6em; border-bottom: 1px solid #999; }
#key { break-before: page; margin-top: 4em; font-size: 10.5pt; }
#key li { margin-bottom: 0.5em; }
small { color: #555; }
@page { margin: 18mm; }
@media print { body { margin: 0; max-width: none; } #key { margin-top: 0; } }
`;

/** Isolated, so that right-to-left text does not reorder what stands around it. */
function formatText(text: string): string {
  return `<bdi>${escapeMarkup(text)}</bdi>`;
}

function formatQuestion({ stem, options, prompts, hint, hasBlank }: PrintedQuestion): string {
  const items = options.map((label) => `<li>${formatText(label)}</li>`).join('');
  const parts = [
    `<p>${formatText(stem)}</p>`,
    hint && `<small>${formatText(hint)}</small>`,
    items && `<ol class="options" type="A">${items}</ol>`,
    ...prompts.map((prompt) => `<p>${formatText(prompt)} ______</p>`),
    hasBlank && '<div class="blank"></div>',
  ];
  return `<li>${parts.filter(Boolean).join('')}</li>\n`;
}

function formatKeyEntry({ letter, answer, notes, explanation }: PrintedQuestion): string {
  const key = `${letter ? `${letter}. ` : ''}${formatText(answer)}`;
  return `<li><p><strong>${key}</strong> <small>${formatText(notes)}</small><br>${formatText(explanation)}</p></li>\n`;
}

function formatHeader(title: string, lang = 'en'): string {
  const { name, date, score } = getTranslation(lang);
  return `<!doctype html>
<html lang="${escapeMarkup(lang)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeMarkup(title)}</title>
<style>${STYLE}</style>
</head>
<body>
<header><h1>${formatText(title)}</h1><p><span>${name}</span><span>${date}</span><span>${score}</span></p></header>
<main>
<ol class="questions">
`;
}

export const exporter: Exporter = async function* (batches, { title = DEFAULT_TITLE }) {
  const keyEntries: string[] = [];
  let lang: string | undefined;
  yield* renderQuestions(batches, (question, index) => {
    const printed = createPrintedQuestion(question);
    keyEntries.push(formatKeyEntry(printed));
    if (index === 0) lang = question.lang;
    return (index === 0 ? formatHeader(title, lang) : '') + formatQuestion(printed);
  });
  if (!keyEntries.length) yield formatHeader(title);
  yield `</ol>\n<section id="key">\n<h2>${getTranslation(lang).answerKey}: ${formatText(title)}</h2>\n<ol>\n`;
  yield* keyEntries;
  yield '</ol>\n</section>\n</main>\n</body>\n</html>\n';
};
