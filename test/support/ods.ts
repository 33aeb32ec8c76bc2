import { strToU8, zipSync } from 'fflate';

export const formatOdsText = (text: string, attributes = '') =>
  `<table:table-cell office:value-type="string" ${attributes}><text:p>${text}</text:p></table:table-cell>`;

export const formatOdsContent = (rows: string) =>
  `<office:document-content><office:automatic-styles><style:style style:name="T1"><style:text-properties style:text-position="super 58%"/></style:style></office:automatic-styles>
  <office:body><office:spreadsheet><table:table table:name="Sheet1">${rows}</table:table></office:spreadsheet></office:body></office:document-content>`;

export const packOds = (content: Uint8Array) =>
  zipSync({ mimetype: strToU8('application/vnd.oasis.opendocument.spreadsheet'), 'content.xml': content });

/** `rows` is the XML of one sheet's rows. */
export const createOds = (rows: string) => packOds(strToU8(formatOdsContent(rows)));
