import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import { chromiumPath } from './chromium.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const SIZES = { wide: { width: 1280, height: 860 }, narrow: { width: 360, height: 740 } };
/** With SCREENSHOTS=DIRECTORY, each view is also checked in the other two combinations, and all four are saved there. */
const { SCREENSHOTS } = process.env;
const APPEARANCES = [
  ['narrow', 'dark'],
  ...(SCREENSHOTS
    ? ([
        ['narrow', 'light'],
        ['wide', 'dark'],
      ] as const)
    : []),
  ['wide', 'light'],
] as const;

let browser: Browser | undefined;
/** Console errors, uncaught errors and requests to any other origin. A test takes out those that it expects. */
export const pageErrors: string[] = [];

afterEach(async () => {
  await Promise.all(browser?.contexts().map((context) => context.close()) ?? []);
  expect(pageErrors.splice(0)).toEqual([]);
});
afterAll(() => browser?.close());

/** With `sibling`, it opens another tab of that page's browser. */
export async function openPage(url: string, sibling?: Page) {
  browser ??= await chromium.launch({ executablePath: chromiumPath });
  const context = sibling?.context() ?? (await browser.newContext({ viewport: SIZES.wide, reducedMotion: 'reduce' }));
  const page = await context.newPage();
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && pageErrors.push(message.text()));
  page.on('pageerror', (error) => pageErrors.push(String(error)));
  page.on(
    'request',
    (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || pageErrors.push(request.url()),
  );
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(url);
  return page;
}

/** Axe must find nothing, of any weight, and nothing may stick out sideways. */
export async function checkAppearance(page: Page, name: string) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE);
  for (const [size, colorScheme] of APPEARANCES) {
    await page.setViewportSize(SIZES[size]);
    await page.emulateMedia({ colorScheme });
    await page.evaluate('scrollTo(0, 0)');
    if (SCREENSHOTS) {
      const clip = { x: 0, y: 0, width: SIZES[size].width, height: size === 'wide' ? 1100 : 1700 };
      await page.screenshot({ path: join(SCREENSHOTS, `${name}-${size}-${colorScheme}.png`), fullPage: true, clip });
    }
    const findings = await page.evaluate(`axe.run({ resultTypes: ['violations'] }).then(({ violations }) =>
      violations.map(({ id, nodes }) => id + ': ' + nodes[0].html + ' ' + nodes[0].failureSummary))`);
    expect.soft(findings, `${name}, ${size}, ${colorScheme}`).toEqual([]);
    expect
      .soft(await page.evaluate('document.documentElement.scrollWidth'), name)
      .toBeLessThanOrEqual(SIZES[size].width);
  }
}

export const getButton = (within: Pick<Page, 'getByRole'>, name: string | RegExp) =>
  within.getByRole('button', { name });
export const openView = (page: Page, view: string) =>
  page.getByRole('link', { name: view, exact: true }).first().click();
export const getRows = (page: Page) => page.locator('.list > li');

export async function downloadFile(page: Page, name: string | RegExp) {
  const [file] = await Promise.all([page.waitForEvent('download'), getButton(page, name).click()]);
  const bytes = readFileSync(await file.path());
  return { name: file.suggestedFilename(), bytes, text: String(bytes) };
}

export const waitForText = (within: Pick<Page, 'getByText'>, text: string | RegExp) =>
  within.getByText(text).first().waitFor();

export async function dropFile(page: Page, name: string, content: string | Buffer) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(content)]] as const,
  );
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

export async function generateSet(page: Page, count: number) {
  await openView(page, 'Generate');
  await page.getByLabel('How many').fill(String(count));
  await getButton(page, 'Generate').click();
}

/** Removes the console errors of responses with `status`, and fails if there is none. */
export async function expectFailedRequest(status: number) {
  await expect.poll(() => pageErrors.length, { timeout: 20_000 }).toBeGreaterThan(0);
  expect(pageErrors.splice(0).filter((error) => !error.includes(String(status)))).toEqual([]);
}
