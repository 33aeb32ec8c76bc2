// Bundles the page, the command line and two libraries, each with the licences of the packages that went into it.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build } from 'esbuild';

const root = fileURLToPath(new URL('../', import.meta.url));
const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/** ONNX Runtime's packages are under the MIT licence, but contain no licence file. */
const ONNX_RUNTIME_LICENCE = `${readFileSync(join(root, 'LICENSE'), 'utf8').replace(/^Copyright .*/m, 'Copyright (c) Microsoft Corporation')}
Notices for its components: https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt`;

function readLicence(directory: string): string {
  if (directory.includes('node_modules/onnxruntime-')) return ONNX_RUNTIME_LICENCE;
  const fileName = readdirSync(join(root, directory)).find((name) => /^licen[cs]e/i.test(name));
  if (!fileName) throw new Error(`${directory} has no licence file`);
  return readFileSync(join(root, directory, fileName), 'utf8').trim();
}

async function bundle(outdir: string, options: BuildOptions): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: root,
    outdir,
    bundle: true,
    format: 'esm',
    target: 'es2023',
    legalComments: 'none',
    logLevel: 'warning',
    ...options,
    metafile: true,
  });
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const notices = [...new Set(packages)]
    .sort()
    .map((directory) => `${directory.replace(/.*node_modules\//, '')}\n\n${readLicence(directory)}\n`);
  writeFileSync(join(root, outdir, 'licences.txt'), notices.join(`\n${'-'.repeat(80)}\n\n`));
}

await bundle('dist/web', {
  entryPoints: ['main.tsx', 'page.css', 'index.html', 'icon.svg'].map((name) => `src/app/web/${name}`),
  tsconfig: 'src/app/web/tsconfig.json',
  loader: { '.html': 'copy', '.svg': 'copy', '.woff2': 'file' },
  assetNames: '[name]',
  minify: true,
});

// Finding and opening some 200 small modules, half of them zod's, would take a third of a short run.
await bundle('dist/cli', {
  entryPoints: ['src/app/cli/main.ts'],
  platform: 'node',
  splitting: true,
  chunkNames: 'part-[hash]',
  external: Object.keys({
    ...manifest.dependencies,

    ...manifest.peerDependencies,
  }).filter((name) => name !== 'zod'),
});

// The promptfoo export embeds the matcher in each assertion.
await bundle('dist/matcher', {
  entryPoints: ['src/common/matcher/index.ts'],
  format: 'iife',
  globalName: 'matcher',
  minify: true,
});

// onnxruntime-web is 140 MB of builds for browsers. Node needs its entry point and these two files.
await bundle('dist/runtime', {
  entryPoints: { index: 'onnxruntime-web' },
  platform: 'node',
});
for (const name of ['ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm']) {
  copyFileSync(new URL(import.meta.resolve(`onnxruntime-web/${name}`)), join(root, 'dist/runtime', name));
}

// As a dependency, BullMQ would bring 20 MB and msgpackr-extract, an optional addon that has an install script.
await bundle('dist/queue', {
  stdin: { contents: "export { Queue, Worker } from 'bullmq'; export { Redis } from 'ioredis';", resolveDir: root },
  entryNames: 'index',
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  platform: 'node',
  // BullMQ's other backends, and the addon. Each is required lazily or in a try block.
  external: ['pg', '@valkey/valkey-glide', 'msgpackr-extract'],
});
