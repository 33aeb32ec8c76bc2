import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { startServer } from '../server/running.ts';
import { isMissing } from '../support/index.ts';
import { checkAppearance, downloadFile, dropFile, getButton, getRows, openPage, waitForText } from './browser.ts';
import { chromiumPath } from './chromium.ts';

describe.skipIf(isMissing('Chromium', chromiumPath))('the Explore view', () => {
  it('reports a dropped log, follows the thresholds, and exports the result', async () => {
    const page = await openPage(`${(await startServer()).url}/#/explore`);
    const log = ['how heavy is the jigsaw', 'jigsaw weight', 'my jigsaw is hot, why', 'who won the football match'];
    const graphId = await page.getByLabel('Facts').inputValue();
    await dropFile(page, 'log.csv.gz', gzipSync([...log, log[2]].join('\n')));
    expect(await page.getByLabel('Facts').inputValue()).toBe(graphId);
    await getButton(page, 'Explore').click();
    await page.getByRole('heading', { name: 'Your facts answer 1 of 3 questions' }).waitFor({ timeout: 120_000 });
    expect(await getRows(page).allTextContents()).toEqual([expect.stringMatching(/hot, why.*Asked 2 times/)]);
    await checkAppearance(page, 'explore');
    expect((await downloadFile(page, /^CSV/)).text).toContain('"my jigsaw is hot, why",2,gap');
    expect((await downloadFile(page, 'Excel')).text).toMatch(/^PK/);

    const slider = page.getByLabel(/^Relevance/);
    await slider.fill((await slider.getAttribute('max')) as string);
    await waitForText(page, 'Off topic (2)');
    await getButton(page, 'Use the calibrated thresholds').click();
    await waitForText(page, 'Off topic (1)');
    await page.getByLabel(/^Searches \(/).check();
    await page.locator('.branch .branch').first().waitFor();
  });
});
