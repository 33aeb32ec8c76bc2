import { createJsonLinesExporter, type Exporter } from '../exporter.ts';

export const exporter: Exporter = createJsonLinesExporter((question) => question);
