import type { VNode } from 'preact';
import { Icon } from '../components/icon.tsx';

const HEADINGS = ['Country', 'Capital', 'Currency'];
const ROWS = [
  ['Norway', 'Oslo', 'krone'],
  ['Japan', 'Tokyo', 'yen'],
  ['Peru', 'Lima', 'sol'],
];
const QUESTIONS = [
  ['What is the capital of Peru?', 'Lima'],
  ['Which country uses the yen?', 'Japan'],
  ['What is the currency of the country whose capital is Oslo?', 'krone'],
];

/** Shows a newcomer what to bring. */
export function Introduction(): VNode {
  return (
    <section class="card introduction">
      <div class="stack tight">
        <h2>From a table like this</h2>
        <table>
          <thead>
            <tr>
              {HEADINGS.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {ROWS.map((row) => (
              <tr key={row[0]}>
                {row.map((cell) => (
                  <td key={cell}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Icon name="next" />
      <div class="stack tight">
        <h2>To questions like these</h2>
        {QUESTIONS.map(([question, answer]) => (
          <p key={question} class="sample">
            {question} <b class="answer">{answer}</b>
          </p>
        ))}
      </div>
    </section>
  );
}
