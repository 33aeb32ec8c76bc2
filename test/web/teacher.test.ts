import { describe, expect, it } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { readers } from '../export/readers.ts';
import { COUNTRIES, parseLines, startServer, world } from '../server/running.ts';
import { isMissing } from '../support/index.ts';
import {
  checkAppearance,
  downloadFile,
  dropFile,
  expectFailedRequest,
  generateSet,
  getButton,
  getRows,
  openPage,
  openView,
  waitForText,
} from './browser.ts';
import { chromiumPath } from './chromium.ts';

const CONTINENTS = {
  Europe: 'Norway,Oslo,krone,385;Poland,Warsaw,złoty,313;Hungary,Budapest,forint,93;Romania,Bucharest,leu,238',
  Asia: 'Japan,Tokyo,yen,378;Thailand,Bangkok,baht,513;Vietnam,Hanoi,dong,331;Nepal,Kathmandu,rupee,147',
  Africa: 'Ghana,Accra,cedi,239;Nigeria,Abuja,naira,924;Kenya,Nairobi,shilling,580;Angola,Luanda,kwanza,1247',
  'South America': 'Peru,Lima,sol,1285;Chile,Santiago,peso,756;Brazil,Brasília,real,8516;Paraguay,Asunción,guaraní,407',
};

/** It has a merged title, a merged cell for each continent, and a total. */
function createWorkbook() {
  const rows = Object.entries(CONTINENTS).flatMap(([continent, countries]) =>
    countries.split(';').map((text, index) => {
      const [country, capital, currency, area] = text.split(',');
      return [index ? null : { value: continent, rowSpan: 4 }, country, capital, currency, 1000 * Number(area)];
    }),
  );
  const total = rows.reduce((sum, row) => sum + Number(row[4]), 0);
  const title = [{ value: 'Countries of the world', columnSpan: 5 }, null, null, null, null];
  const header = ['Continent', 'Country', 'Capital', 'Currency', 'Area (km²)'];
  return writeExcelFile([title, [], header, ...rows, [null, 'Total', null, null, total]]).toBuffer();
}

describe.skipIf(isMissing('Chromium', chromiumPath))('a teacher', () => {
  it('gets 20 questions for a platform from a workbook with merged cells in three clicks', async () => {
    const server = await startServer();
    const page = await openPage(server.url);
    await waitForText(page, 'Drop your files here');
    await checkAppearance(page, 'start');
    await dropFile(page, 'countries.xlsx', await createWorkbook());
    await waitForText(page.getByRole('list', { name: 'tables' }), /Left out row 20/);
    await checkAppearance(page, 'load');
    await page.getByRole('link', { name: 'Generate questions' }).click();
    await getButton(page, 'Generate').click();
    for (const [label, format] of Object.entries({
      Canvas: 'canvas',
      Kahoot: 'kahoot',
      Moodle: 'moodle',
      Word: 'docx',
    })) {
      const cards = await readers[format]((await downloadFile(page, `Download for ${label}`)).bytes);
      expect(cards.map(({ options }) => options.length)).toEqual(Array(20).fill(4));
    }

    await page.getByLabel('Only rows where').selectOption({ label: 'continent' });
    await page.getByLabel('has the value').fill('Asia');
    await page.reload();
    await generateSet(page, 4);
    await waitForText(page, '4 questions');
    expect((await server.json('GET', 'sets')).map(({ options }) => [options.seed, options.where?.length])).toEqual([
      [2, 1],
      [1, undefined],
    ]);
    await dropFile(page, 'capitals.csv', COUNTRIES);
    await page.getByRole('heading', { name: 'capitals.csv' }).waitFor();
    await openView(page, 'Generate');
    await waitForText(page, 'Ready when you are');
  });

  it("corrects a table's wording, and keeps the corrections for its next version", async () => {
    const page = await openPage((await startServer()).url);
    await waitForText(page, 'Drop your files here');
    const table =
      'Bridge,Opened,River,Length (m)\nNorth Bridge,01/02/2001,Tay,310\nMill Bridge,03/04/1987,Dee,95\nOld Bridge,05/06/1950,Esk,48\n';
    await dropFile(page, 'bridges.csv', table);
    await waitForText(page.getByRole('alert'), 'under Reading options');
    await expectFailedRequest(400);
    await page.getByLabel('01/02/2024 is').selectOption('dmy');
    await getButton(page, 'Read the files again').click();

    const getRow = (name: RegExp) => getRows(page).filter({ has: page.getByRole('switch', { name }) });
    await getButton(getRow(/river/i), /Edit the wording/).click();
    const [bridge] = /\w+ Bridge/.exec(await page.getByLabel('Question', { exact: true }).inputValue()) ?? [];
    await page.getByLabel('Question', { exact: true }).fill(`Which waterway flows under the ${bridge}?`);
    await waitForText(getRow(/river/i).locator('.sample'), /Which waterway flows under/);
    await getButton(getRow(/length/i), /Edit the wording/).click();
    await page.getByLabel('Unit').fill('');
    await waitForText(getRow(/length/i), 'changed');
    expect(
      await getRow(/length/i)
        .locator('.sample')
        .textContent(),
    ).not.toMatch(/met(er|re)/);

    await getButton(page, 'Ask a chat model').click();
    await expect.poll(() => page.getByLabel('The prompt').inputValue(), { timeout: 30_000 }).toContain('Mill Bridge');
    await page
      .getByLabel('Paste reply')
      .fill(
        'Sure!\n```json\n{"predicates": {"opened": {"forms": {"statement": "#X# was inaugurated on #Y#", "forward": "When was #X# inaugurated?"}}}}\n```',
      );
    await getButton(page, 'Apply reply').click();
    await waitForText(getRow(/opened/i).locator('.sample'), /inaugurated/);
    await checkAppearance(page, 'wording');

    await dropFile(page, 'bridges (1).csv', `${table}New Bridge,07/08/2019,Ayr,120\n`);
    await waitForText(page, '4 rows');
    await waitForText(getRow(/river/i).locator('.sample'), /Which waterway flows under/);
    await waitForText(getRow(/opened/i).locator('.sample'), /inaugurated/);
    await dropFile(
      page,
      'words.json',
      '{"version": 2, "predicates": {"opened": {"says": ["#X# was completed on #Y#"]}}}',
    );
    await waitForText(getRow(/opened/i).locator('.sample'), /completed/);
    expect((await downloadFile(page, 'Save the wording')).text).toContain('waterway');
  });

  it('changes options, loses no typed text, and exports only what the screen shows', async () => {
    const server = await startServer([world]);
    const { id, questions } = await server.makeSet({ count: 30, choices: 4, shapes: ['single'] });
    const page = await openPage(`${server.url}/#/review`);
    await page.getByLabel('Format').selectOption('jsonl');
    const [first, second] = [getRows(page).nth(0), getRows(page).nth(1)];
    await getButton(second, 'Replace').click();
    await waitForText(second, 'Replaced');
    await getButton(first, 'Edit').click();
    const distractors = first.getByLabel(/^Wrong option/);
    const drawn = await distractors.first().inputValue();
    await getButton(first, /Draw another/)
      .first()
      .click();
    await expect.poll(() => distractors.first().inputValue(), { timeout: 30_000 }).not.toBe(drawn);
    await distractors.last().fill('Atlantis 5,199');
    await checkAppearance(page, 'editor');
    await first.getByLabel('Question').fill('Typed, and never saved?');
    await getButton(page, 'Next page').click();
    const exported = parseLines((await downloadFile(page, 'Export 30')).text);
    expect(exported[0]).toMatchObject({ question: 'Typed, and never saved?', edited: true });
    expect(exported[1].id).not.toBe(questions[1].id);
    await page.getByLabel('Search').fill('5199 saved ATLANTIS');
    await expect.poll(() => getRows(page).count()).toBe(1);

    await server.send('PATCH', `sets/${id}/questions/${questions[2].id}`, { status: 'dropped' });
    await getButton(page, 'Export 30').click();
    await waitForText(page, 'changed in another tab');
    await getButton(page, 'Export 29').waitFor();
  });

  it('plays matching and select-all questions, and shows a set that has no answers', async () => {
    const server = await startServer([world]);
    await server.makeSet({ count: 2, shapes: ['unanswerable'] });
    const page = await openPage(`${server.url}/#/review`);
    await getButton(getRows(page).filter({ hasText: 'The data does not say.' }).first(), 'Proof').click();
    await getButton(page, 'Export 2').waitFor();
    await openView(page, 'Play');
    await waitForText(page, 'Nothing to play');
    for (const type of ['matching', 'select-all']) {
      await openView(page, 'Generate');
      await page.getByLabel('Type').selectOption(type);
      await generateSet(page, 1);
      await page.getByRole('heading', { name: '1 question' }).waitFor();
      await waitForText(page.locator('.wording'), type === 'matching' ? 'Match each' : 'Select all');
      const answers = (await page.locator('.answers b').innerText()).split('; ');
      await openView(page, 'Play');
      await getButton(page, 'Start the quiz').click();
      for (const [index, label] of answers.entries()) {
        if (type === 'matching') await page.getByRole('combobox').nth(index).selectOption(label);
        else await page.getByLabel(label, { exact: true }).check();
      }
      if (type === 'matching') await checkAppearance(page, type);
      await getButton(page, 'Answer').click();
      await waitForText(page.getByRole('alert'), 'Right.');
    }
  });

  it("shares a quiz whose link reaches nothing else, even in the teacher's own browser", async () => {
    const server = await startServer([world]);
    const { questions } = await server.makeSet({ count: 3, shapes: ['single'] });
    const size = questions.length;
    const page = await openPage(`${server.url}/#/class`);
    await getButton(page, 'Create the link').click();

    const pupil = await openPage(await page.getByLabel('Link for pupils').inputValue(), page);
    await pupil.getByLabel('Your name').fill('Ann');
    await getButton(pupil, 'Begin').click();
    for (let position = 1; position <= size; position++) {
      await waitForText(pupil, `Question ${position} of ${size}`);
      const prompt = await pupil.locator('.prompt').innerText();
      const answer = questions.find(({ question }) => prompt.startsWith(question)).answers[0].label;
      await pupil.getByLabel('Your answer').fill(position === 1 ? 'Atlantis' : answer);
      if (position === 1) await checkAppearance(pupil, 'pupil');
      await pupil.keyboard.press('Enter');
    }
    await waitForText(pupil, 'Thank you, Ann');
    await page.reload();
    await waitForText(page, 'Wrong: Atlantis (1)');
    await checkAppearance(page, 'class');
    await getButton(page, 'Close the quiz').click();
    await waitForText(page, 'Closed: 1 pupil');
    await getButton(pupil, 'Look for my score').click();
    await waitForText(pupil, `You got ${size - 1} of ${size}`);
    await pupil.goto(`${server.url}/#/review`);
    await pupil.reload();
    await waitForText(pupil, 'This server needs its token');
    await expectFailedRequest(401);
  });
});
