import { deflateRawSync } from 'node:zlib';
import { unzipSync, Zip, ZipPassThrough } from 'fflate';

/** Zip stores local time, so a fixed local date gives the same bytes on every run and in every time zone. */
const FIXED_DATE = new Date(2000, 0, 1, 12);
const DEFLATE = 8;

/** fflate's own deflating entry keeps 100 kB of buffers until the archive ends. */
class DeflatedEntry extends ZipPassThrough {
  override compression = DEFLATE;
  override mtime = FIXED_DATE;

  protected override process(chunk: Uint8Array, final: boolean): void {
    this.ondata(null, deflateRawSync(chunk), final);
  }
}

/** An archive that is streamed as entries are added. */
export class ZipWriter {
  private readonly pending: Uint8Array[] = [];
  private readonly zip = new Zip((error, chunk) => {
    if (error) throw error;
    this.pending.push(chunk);
  });

  add(name: string, content: Uint8Array): void {
    const entry = new DeflatedEntry(name);
    this.zip.add(entry);
    entry.push(content, true);
  }

  /** The bytes written since the last call. */
  take(): Uint8Array {
    return Buffer.concat(this.pending.splice(0));
  }

  finish(): Uint8Array {
    this.zip.end();
    return this.take();
  }
}

/** An Office file without its timestamps, so that the same questions give the same bytes. */
export function repackZip(archive: Uint8Array): Uint8Array {
  const files = unzipSync(archive);
  const zip = new ZipWriter();
  for (const name of Object.keys(files).sort()) {
    const properties = name === 'docProps/core.xml' && Buffer.from(files[name]).toString();
    zip.add(
      name,
      properties ? Buffer.from(properties.replace(/<dcterms:(\w+) [^<]*<\/dcterms:\1>/g, '')) : files[name],
    );
  }
  return zip.finish();
}
