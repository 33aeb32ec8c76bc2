// Opens ONNX models. The package ships ONNX Runtime's WebAssembly build; the native build is used if it is installed.
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type * as Ort from 'onnxruntime-node';
import { InputError, resolvePackagePath, runUninterrupted } from '../../common/index.ts';
import type { Values } from './graph.ts';
import type { OnnxModel } from './onnx.ts';

export interface SessionOptions {
  device?: 'cpu' | 'gpu';
  /** By default one for each core, up to 8. The WebAssembly runtime keeps the value of its first session. */
  threads?: number;
}

export type SessionInputs = Record<string, { shape: number[]; data: Float32Array | Int32Array | BigInt64Array }>;

export interface Session {
  readonly inputNames: readonly string[];
  readonly outputNames: readonly string[];
  run(inputs: SessionInputs): Promise<Record<string, Values<Float32Array>>>;
  release(): Promise<void>;
}

export const NATIVE_INSTALL_ADVICE =
  'Install it beside querist: npm install --ignore-scripts onnxruntime-node (add --global if querist is global).';

const GPU_PROVIDERS = ['cuda', 'webgpu', 'dml', 'coreml'];

export function getThreadCount({ threads }: SessionOptions): number {
  return threads ?? Math.min(availableParallelism(), 8);
}

export function isNativeRuntimeInstalled(): boolean {
  try {
    createRequire(import.meta.url).resolve('onnxruntime-node');
    return true;
  } catch {
    return false;
  }
}

function selectRuntime({ device }: SessionOptions): 'native' | 'wasm' {
  const requested = process.env.QUERIST_RUNTIME;
  if (requested && requested !== 'native' && requested !== 'wasm') {
    throw new InputError(`QUERIST_RUNTIME must be native or wasm, not "${requested}".`);
  }
  if (requested === 'wasm') {
    if (device === 'gpu') throw new InputError('--device gpu needs the native runtime, but QUERIST_RUNTIME is wasm.');
    return 'wasm';
  }
  if (isNativeRuntimeInstalled()) return 'native';
  if (!requested && device !== 'gpu') return 'wasm';
  const setting = requested ? 'QUERIST_RUNTIME=native' : '--device gpu';
  throw new InputError(`${setting} needs the native ONNX Runtime. ${NATIVE_INSTALL_ADVICE}`);
}

async function loadNativeRuntime(): Promise<typeof Ort> {
  if (!process.env.ORT_DISABLE_TELEMETRY) {
    throw new InputError(
      "A worker thread cannot turn off ONNX Runtime's telemetry. Import querist in the main thread too, or start Node with ORT_DISABLE_TELEMETRY=1.",
    );
  }
  try {
    return await import('onnxruntime-node');
  } catch (cause) {
    const reason = (cause as Error).message.split('\n')[0];
    throw new InputError(`onnxruntime-node failed to load (${reason}). Uninstall it, or set QUERIST_RUNTIME=wasm.`);
  }
}

/** This build has no telemetry. scripts/bundle.ts writes it to dist/runtime. */
async function loadWasmRuntime(options: SessionOptions): Promise<typeof Ort> {
  const runtime: typeof Ort = await import(pathToFileURL(resolvePackagePath('dist/runtime/index.js')).href);
  // Its worker threads inherit execArgv, and Node refuses to start a worker with --input-type.
  const canStartWorkers = !process.execArgv.some((flag) => flag.startsWith('--input-type'));
  runtime.env.wasm.numThreads ??= canStartWorkers ? getThreadCount(options) : 1;
  return runtime;
}

async function createInferenceSession(
  { env, InferenceSession }: typeof Ort,
  model: OnnxModel | string,
  options: SessionOptions,
): Promise<Ort.InferenceSession> {
  // Each failure is thrown as well as logged.
  env.logLevel = 'fatal';
  const createWithProvider = (provider: string): Promise<Ort.InferenceSession> => {
    const settings: Ort.InferenceSession.SessionOptions = {
      executionProviders: [provider],
      intraOpNumThreads: getThreadCount(options),
      // A memory plan for each batch shape would grow without bound.
      enableMemPattern: false,
      logSeverityLevel: 4,
      // Spinning threads would take cores from other programs.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    };
    return typeof model === 'string'
      ? InferenceSession.create(model, settings)
      : InferenceSession.create(model.bytes, { ...settings, externalData: model.externalData });
  };
  if (options.device !== 'gpu') return createWithProvider('cpu');
  const failures: string[] = [];
  for (const provider of GPU_PROVIDERS) {
    try {
      return await createWithProvider(provider);
    } catch (error) {
      failures.push(`  ${provider}: ${(error as Error).message.split('\n')[0].slice(0, 160)}`);
    }
  }
  throw new InputError(`No GPU could be used; leave out --device gpu to run on the CPU.\n${failures.join('\n')}`);
}

/** Opens a model, given in memory or by the path of an .onnx file. The first call loads the runtime. */
export async function openSession(model: OnnxModel | string, options: SessionOptions = {}): Promise<Session> {
  const isNative = selectRuntime(options) === 'native';
  const runtime = await (isNative ? runUninterrupted(loadNativeRuntime) : loadWasmRuntime(options));
  const session = await runUninterrupted(() => createInferenceSession(runtime, model, options));
  return {
    inputNames: session.inputNames,
    outputNames: session.outputNames,
    async run(inputs) {
      // The WebAssembly build, unlike the native one, never yields to the event loop.
      if (!isNative) await setImmediate();
      const tensors = Object.entries(inputs).map(([name, { data, shape }]) => [name, new runtime.Tensor(data, shape)]);
      const outputs = await runUninterrupted(() => session.run(Object.fromEntries(tensors)));
      return Object.fromEntries(
        Object.entries(outputs).map(([name, { data, dims }]) => [
          name,
          { data: data as Float32Array, shape: [...dims] },
        ]),
      );
    },
    release: () => session.release(),
  };
}
