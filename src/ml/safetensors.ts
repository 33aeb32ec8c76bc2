import * as z from 'zod';

const size = z.int().nonnegative();
const entrySchema = z.object({
  dtype: z.enum(['F32', 'BF16', 'I8']),
  shape: z.array(size),
  data_offsets: z.tuple([size, size]),
});
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()) }).catchall(entrySchema);

export interface SafetensorsFile {
  metadata: Record<string, string>;
  /** Their offsets are relative to `body`. */
  entries: Record<string, z.infer<typeof entrySchema>>;
  body: Buffer;
}

export function parseSafetensors(bytes: Buffer): SafetensorsFile {
  const bodyStart = 8 + Number(bytes.readBigUInt64LE());
  const { __metadata__: metadata, ...entries } = headerSchema.parse(JSON.parse(bytes.toString('utf8', 8, bodyStart)));
  const body = bytes.subarray(bodyStart);
  if (Object.values(entries).some(({ data_offsets }) => data_offsets[1] > body.length))
    throw new RangeError('A tensor ends after the end of the file');
  return { metadata, entries, body };
}
