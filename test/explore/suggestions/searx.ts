// A real searx whose one engine is a server on this machine.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { createTempFile } from '../../support/index.ts';
import { serve } from './mock-services.ts';

export const hasSearx = spawnSync('which', ['searx-run']).status === 0;

/** These settings replace the packaged ones whole, so no engine or plugin that reaches the internet is loaded. */
const settings = (port: string, engine: string) => ({
  general: { debug: false, instance_name: 'test', contact_url: false },
  brand: {},
  search: { safe_search: 0, autocomplete: '', default_lang: '', ban_time_on_fail: 0, max_ban_time_on_fail: 0 },
  server: {
    port: Number(port),
    bind_address: '127.0.0.1',
    secret_key: 'only-for-this-test',
    base_url: false,
    image_proxy: false,
    http_protocol_version: '1.0',
  },
  ui: {
    static_path: '/usr/share/python3-searx/static',
    templates_path: '/usr/share/python3-searx/templates',
    default_theme: 'oscar',
    default_locale: '',
  },
  outgoing: { request_timeout: 30, useragent_suffix: '', pool_connections: 4, pool_maxsize: 4 },
  enabled_plugins: [],
  engines: [
    {
      name: 'local',
      shortcut: 'lo',
      engine: 'json_engine',
      categories: 'general',
      enable_http: true,
      search_url: `${engine}/?q={query}`,
      url_query: 'url',
      title_query: 'title',
      content_query: 'content',
      suggestion_query: 'related/text',
    },
  ],
  locales: { en: 'English' },
  doi_resolvers: { local: engine },
  default_doi_resolver: 'local',
});

/** Runs until the test ends. */
export async function startSearx(engine: string) {
  const free = await serve(() => ({ body: '' }));
  free.close();
  const path = createTempFile('settings.yml', JSON.stringify(settings(new URL(free.url).port, engine)));
  const child = spawn('searx-run', { env: { PATH: process.env.PATH, SEARX_SETTINGS_PATH: path } });
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  onTestFinished(async () => {
    if (child.kill()) await once(child, 'exit');
  });
  while (child.exitCode === null) {
    if (await fetch(`${free.url}/robots.txt`).then(Boolean, () => false)) return free.url;
    await sleep(100);
  }
  throw new Error(`searx did not start: ${log}`);
}
