// Node has WebAssembly, but its types come only with those of the browser.

export interface SharedMemory {
  buffer: SharedArrayBuffer;
}

interface WebAssemblyApi {
  Memory: {
    new (limits: { initial: number; maximum: number; shared: true }): SharedMemory;
    new (limits: { initial: number }): { buffer: ArrayBuffer };
  };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: unknown };
}

export const { WebAssembly } = globalThis as unknown as { WebAssembly: WebAssemblyApi };

export const PAGE_BYTES = 2 ** 16;

/** Repeats a piece of WebAssembly text. */
export const repeat = (times: number, text: (index: number) => string): string =>
  Array.from({ length: times }, (_, index) => text(index)).join('\n');
