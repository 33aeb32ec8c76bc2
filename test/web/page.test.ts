import { describe, expect, it } from 'vitest';
import { COUNTRIES, parseLines, startServer, world } from '../server/running.ts';
import { createTempFile, isMissing } from '../support/index.ts';
import {
  checkAppearance,
  downloadFile,
  expectFailedRequest,
  generateSet,
  getButton,
  getRows,
  openPage,
  openView,
  pageErrors,
  waitForText,
} from './browser.ts';
import { chromiumPath } from './chromium.ts';

describe.skipIf(isMissing('Chromium', chromiumPath))('the page', () => {
  it('generates, reviews and exports, and keeps the work through a restart', async () => {
    const server = await startServer();
    let page = await openPage(server.url);
    await getButton(page, /General knowledge/).click();
    await waitForText(page, 'What it will ask about');
    await page.getByRole('link', { name: 'Generate questions' }).click();
    await page.getByText('More options').click();
    await page.getByRole('group', { name: /^Hops/ }).getByLabel('2').check();
    await generateSet(page, 12);
    await page.getByRole('heading', { name: '12 questions' }).waitFor();
    expect(await getRows(page).filter({ hasText: '2 hops' }).count()).toBe(12);
    await getButton(getRows(page).first(), 'Proof').click();
    await page.locator('.drawing svg polyline').first().waitFor({ state: 'attached' });
    expect(await page.locator('.proof').textContent()).toMatch(/Why (easy|medium|hard).*\?answer/s);
    await checkAppearance(page, 'generate');

    await openView(page, 'Review');
    await waitForText(page, 'To do 12');
    const before = await page.locator('.wording').allTextContents();
    await getButton(getRows(page).nth(0), 'Keep').click();
    for (const [row, name, counts] of [
      [0, 'Drop', 'Kept 0'],
      [0, 'Drop', 'Kept 1'],
      [1, 'Drop', 'Dropped 1'],
    ] as const) {
      await expect.poll(() => page.locator('.verdicts[aria-busy=true]').count(), { timeout: 20_000 }).toBe(0);
      await getButton(getRows(page).nth(row), name).click();
      await waitForText(page, counts);
    }
    await getButton(getRows(page).nth(2), 'Edit').click();
    await page.keyboard.press('ControlOrMeta+a');
    await page.keyboard.type('In my own words?\n');
    await waitForText(getRows(page).nth(2), /^Edited$/);
    let reworded = 2;
    do {
      await getButton(getRows(page).nth(++reworded), 'Reword').click();
      await waitForText(getRows(page).nth(reworded), /Wording 2 of|No other wording/);
    } while (await getRows(page).nth(reworded).getByText('No other wording').count());
    await checkAppearance(page, 'review');

    await server.stop();
    page = await openPage(`${(await startServer([], server.data)).url}/#/review`);
    await page.getByLabel('Format').selectOption('jsonl');
    const file = await downloadFile(page, 'Export 11 questions');
    const exported = parseLines(file.text);
    expect(file.name).toBe('General-knowledge.jsonl');
    expect(exported.filter(({ edited }) => edited).map(({ question }) => question)).toEqual(['In my own words?']);
    expect(exported.filter(({ question }) => !before.includes(question))).toHaveLength(2);
    await page.getByLabel('Search').fill('own words');
    await expect.poll(() => getRows(page).count()).toBe(1);
    await getButton(page, /^Delete the set/).click();
    await waitForText(page, 'No questions yet');
  });

  it('plays a quiz by keyboard, with options and with typed answers', async () => {
    const server = await startServer([world]);
    const typed = await server.makeSet({ count: 1, shapes: ['single'], title: 'Typed' });
    const { id: setId, questions } = await server.makeSet({ count: 3, choices: 4, shapes: ['chain'] });
    const page = await openPage(`${server.url}/#/play`);
    await page.setViewportSize({ width: 360, height: 600 });
    await getButton(page, 'Start the quiz').press('Enter');
    for (const turn of [1, 2, 3]) {
      await waitForText(page, `Question ${turn} of 3`);
      const prompt = await page.locator('.prompt').textContent();
      const { id, choices, answers, explanation } = questions.find(({ question }) => question === prompt);
      const right = choices.findIndex(({ value }) => value === answers[0].value);
      await page.keyboard.press('abcd'[turn === 2 ? (right + 1) % 4 : right]);
      await waitForText(page.getByRole('alert'), explanation);
      if (turn === 1) await server.send('PATCH', `sets/${setId}/questions/${id}`, { status: 'dropped' });
      if (turn === 2) {
        expect((await getButton(page, 'Next').boundingBox())?.y).toBeLessThanOrEqual(600 - 38);
        await page.reload();
        await waitForText(page, `The answer is ${answers[0].label}`);
        await checkAppearance(page, 'play');
      }
      await page.keyboard.press('Enter');
    }
    await waitForText(page, 'You got 2 of 3');
    await checkAppearance(page, 'score');

    await getButton(page, 'New quiz').click();
    await page.getByLabel('Set').selectOption(typed.id as string);
    await waitForText(page, 'All 1');
    await getButton(page, 'Start the quiz').click();
    await page.getByLabel('Your answer').waitFor();
    await page.keyboard.type(`${typed.questions[0].answers[0].label.toUpperCase()}\n`);
    await waitForText(page.getByRole('alert'), 'Right.');
    const [dialog] = await Promise.all([page.waitForEvent('dialog'), getButton(page, 'Quit').click()]);
    expect(dialog.message()).toMatch(/^Quit/);
  });

  it('has two raters judge a blind sample without the token, and reports their agreement', async () => {
    const server = await startServer([world, '--token', 'sesame']);
    const page = await openPage(`${server.url}/#/rate`);
    await page.getByLabel('Token').fill('sesame');
    expect(pageErrors.splice(0)).toEqual([expect.stringContaining('401')]);
    await getButton(page, 'Continue').click();
    await generateSet(page, 5);
    await page.getByRole('heading', { name: '5 questions' }).waitFor();
    await openView(page, 'Rate');
    await page.getByLabel(/^world · 5 questions/).check();
    const rival = {
      question: 'Norway capital what?',
      facts: [['Norway', 'capital', 'Oslo']],
      answers: ['Oslo'],
      difficulty: 'easy',
    };
    await page.locator('input[type=file]').setInputFiles(createTempFile('rival.jsonl', JSON.stringify(rival)));
    await getButton(page, 'Draw the sample').click();
    const link = await page.getByLabel('Link for raters').inputValue();

    for (const name of ['Ada', 'Ben']) {
      const ballot = await openPage(link);
      await ballot.getByLabel('Your name').fill(name);
      await getButton(ballot, 'Begin').click();
      for (const turn of [1, 2]) {
        await waitForText(ballot, `Question ${turn} of 2`);
        expect(await ballot.content()).not.toMatch(/rival|world/);
        const isRival = (await ballot.locator('.prompt').textContent()) === rival.question;
        for (const group of await ballot.getByRole('group').all())
          await group
            .getByRole('radio')
            .nth(isRival ? 0 : -1)
            .check();
        if (name === 'Ada' && !isRival) await checkAppearance(ballot, 'ballot');
        await getButton(ballot, 'Save and go on').click();
      }
      await waitForText(ballot, `Thank you, ${name}`);
    }
    const namesake = await openPage(link);
    await namesake.getByLabel('Your name').fill('ada');
    await getButton(namesake, 'Begin').click();
    await waitForText(namesake, 'has rated in another browser');
    await expectFailedRequest(409);
    await getButton(page, 'Refresh').click();
    const cells = page
      .getByRole('table', { name: /^Naturalness/ })
      .getByRole('row', { name: 'All together' })
      .getByRole('cell');
    await expect.poll(() => cells.allTextContents(), { timeout: 20_000 }).toEqual(['2.50', '100%', '1.00', '4']);
    await waitForText(page.getByRole('table'), /^world · 5 questions/);
    await checkAppearance(page, 'rate');
    expect((await downloadFile(page, 'Figures')).text).toContain('syntax,rival.jsonl,2,0,100,');
    expect((await downloadFile(page, 'All ratings')).text.trim().split('\n')).toHaveLength(5);
  });

  it('takes the token from its link, and shows labels that hold markup as text', async () => {
    const marked = COUNTRIES.replace(/(?<=^\w+,)(?!Capital)(\w+)/gm, '<img src=x id=$1>$1');
    const lexicon = createTempFile(
      'words.json',
      '{"predicates": {"capital": {"says": ["#Y# is the capital of #X#"]}}}',
    );
    const server = await startServer([
      createTempFile('<i>countries.csv', marked),
      '--lexicon',
      lexicon,
      '--token',
      'a&b',
    ]);
    const page = await openPage(server.link);
    await waitForText(page, '<i>countries.csv');
    expect(page.url()).not.toContain('token');
    await generateSet(page, 20);
    await waitForText(page, 'Saved as');
    await getButton(getRows(page).filter({ hasText: '<img src=x' }).first(), 'Proof').click();
    await waitForText(page.locator('.drawing text'), '<img src=x');
    expect(await page.locator('main img, main i').count()).toBe(0);
  });

  it('stops a long run and keeps what it had, with one page of it in the document', async () => {
    const server = await startServer([world]);
    const page = await openPage(server.url);
    await generateSet(page, 20_000);
    await waitForText(page, /^Writing: [\d,]{3,} of 20,000/);
    await page.getByLabel('How many').fill('20');
    await waitForText(page, 'of 20,000');
    await getButton(page, 'Stop').click();
    await waitForText(page, 'Stopped short of 20,000');
    const [{ size }] = await server.json('GET', 'sets');
    await page.getByRole('heading', { name: `${size.toLocaleString('en')} questions` }).waitFor();
    expect(await getRows(page).count()).toBe(25);
    await getButton(page, 'Next page').click();
    await waitForText(page, '26–50 of');
  });
});
