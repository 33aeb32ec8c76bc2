import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, vi } from 'vitest';
import { QuestionModel as LibraryModel } from '../../src/app/api/training.ts';
import { InputError } from '../../src/common/index.ts';
import { QuestionModel } from '../../src/ml/model/index.ts';
import { Program } from '../../src/ml/nn/index.ts';
import { train } from '../../src/training/index.ts';
import { createTempDirectory, PROJECT_ROOT } from '../support/index.ts';
import { createToyExamples, TINY } from './toy.ts';

const examples = createToyExamples(16, 1);
const directory = createTempDirectory();
await train({ train: examples, dev: examples, settings: { ...TINY, epochs: 1, samples: 0 }, output: directory });

describe("the library's QuestionModel", () => {
  it("gives the in-thread model's results for concurrent calls, and runs no program in the caller's thread", async () => {
    const reference = await QuestionModel.load(directory, { threads: 1 });
    const expected = [await reference.word(examples, { beam: 2 }), await reference.score(examples)];
    using run = vi.spyOn(Program.prototype, 'run');
    const model = await LibraryModel.load(directory, { threads: 1 });
    const onProgress = vi.fn();
    const calls = Promise.all([model.word(examples, { beam: 2, onProgress }), model.score(examples)]);
    await model.release();
    expect(await calls).toEqual(expected);
    expect(onProgress).toHaveBeenLastCalledWith('Questions written', 16, 16);
    expect(run).not.toHaveBeenCalled();
  });

  it('rejects with InputError, and works after a failure and after release', async () => {
    const model = await LibraryModel.load(directory, { threads: 1 });
    await expect(model.word(examples, { beam: -1 })).rejects.toThrow(InputError);
    expect(await model.score(examples)).toHaveLength(16);
    await model.release();
    expect(await model.score(examples)).toHaveLength(16);
    await model.release();
  });

  function runScript(runtime: string, code: string) {
    const input = `import { QuestionModel } from '${pathToFileURL(join(PROJECT_ROOT, 'dist/app/api/training.js'))}';
      const model = await QuestionModel.load(${JSON.stringify(directory)}, { threads: 2 });
      const examples = ${JSON.stringify(examples)};
      ${code}`;
    const options = { env: { QUERIST_RUNTIME: runtime }, input, encoding: 'utf8', timeout: 100_000 } as const;
    return spawnSync(process.execPath, ['--input-type=module'], options);
  }

  it.each(['native', 'wasm'])('lets the process exit without release, on the %s runtime', (runtime) => {
    const code = 'console.log(String((await model.score(examples)).length));';
    expect(runScript(runtime, code)).toMatchObject({ status: 0, stdout: '16\n' });
  });

  it('does not abort the process when process.exit is called during decoding', () => {
    const code = `const onProgress = () => setTimeout(() => process.exit(7), 20);
      await model.word(Array(1000).fill(examples).flat(), { beam: 20, onProgress });`;
    expect(runScript('native', code)).toMatchObject({ status: 7, stderr: '' });
  });
});
