import { strToU8, zipSync } from 'fflate';

type Rows = readonly (readonly (string | number)[])[];

/** The least that makes an .xlsx workbook. A sheet is its rows, or the XML of its rows. */
export function workbook(sheets: Readonly<Record<string, Rows | string>>): Uint8Array {
  const entries = Object.entries(sheets);
  const cell = (value: string | number): string =>
    typeof value === 'number'
      ? `<c><v>${value}</v></c>`
      : `<c t="inlineStr"><is><t>${value.replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`)}</t></is></c>`;
  const xmlOf = (rows: Rows | string): string =>
    typeof rows === 'string' ? rows : rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('');
  return zip({
    'xl/workbook.xml': `<workbook><sheets>${entries.map(([name], i) => `<sheet name="${name}" r:id="r${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${entries.map((_, i) => `<Relationship Id="r${i}" Target="${i}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(
      entries.map(([, rows], i) => [`xl/${i}.xml`, `<worksheet><sheetData>${xmlOf(rows)}</sheetData></worksheet>`]),
    ),
  });
}

export function zip(files: Readonly<Record<string, string | Uint8Array>>): Uint8Array {
  const bytes = (content: string | Uint8Array): Uint8Array =>
    typeof content === 'string' ? strToU8(content) : content;
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytes(content)])));
}
