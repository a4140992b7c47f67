/** Text without what saving or pasting adds: a byte-order mark, other line ends, a Markdown fence. Lines keep their numbers. */
export function plainText(text: string): string {
  const plain = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const fenced = plain.trimStart().startsWith('```') && plain.trimEnd().endsWith('\n```');
  return fenced ? plain.slice(0, plain.lastIndexOf('```')).replace(/```.*/, '') : plain;
}

/** Text in one spelling, whatever keyboard typed it: accents are joined to their letters, and `－１．５` is `-1.5`. */
export function inUsualCharacters(text: string): string {
  return text.normalize().replace(/－?[０-９]+(?:[．／][０-９]+)*/g, (number) => number.normalize('NFKC'));
}
