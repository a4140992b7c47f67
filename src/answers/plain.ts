// One spelling for what LaTeX, a word processor and a keyboard write differently.

const SUPERSCRIPTS = /[⁺⁻⁰¹²³⁴-⁹ⁿ]+/g;
const COMMANDS: Readonly<Record<string, string>> = {
  cdot: '*',
  times: '*',
  div: '÷',
  pm: '±',
  le: '<=',
  leq: '<=',
  ge: '>=',
  geq: '>=',
  ne: '≠',
  neq: '≠',
  lt: '<',
  gt: '>',
  dfrac: 'frac',
  tfrac: 'frac',
  left: '',
  right: '',
  quad: '',
  displaystyle: '',
};

/** The text cut at its pairs of `$`, so that odd pieces are LaTeX. Prices, as in `$4 + $5`, are left whole. */
export function splitAtMaths(text: string): string[] {
  const pieces = text.split(/(?<!\\)\$/);
  const paired = pieces.length % 2 === 1 && pieces.every((piece, i) => i === 0 || i % 2 === 1 || !/^\d/.test(piece));
  return paired && !/^[^$]*\d ?\$[^$]*\d ?\$$/.test(text) ? pieces : [text];
}

/** Text without the differences that a keyboard makes and a reader does not see. */
export function typedText(text: string): string {
  // Only full-width forms are folded: NFKC throughout would turn `x²` into `x2`.
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .normalize()
    .replace(/\p{Cf}/gu, '')
    .replace(/[−–—‐‑]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Mathematics as it would be typed: `\sqrt{2}\cdot x²` is `sqrt{2}* x^(2)`. */
export function plainText(text: string): string {
  return typedText(
    splitAtMaths(typedText(text))
      .join('')
      .replace(/\\(?:text|mathrm|operatorname)\{([^{}]*)\}/g, ' $1')
      .replace(/\^\{?\\circ\}?|[º˚]/g, '°')
      .replace(/\\[,;:! ]|\\[()[\]]/g, ' ')
      .replace(/\{,\}/g, ',')
      .replace(/\\([a-zA-Z]+)/g, (_, name: string) => (Object.hasOwn(COMMANDS, name) ? COMMANDS[name]! : ` ${name}`))
      .replace(/\\([$%{}])/g, '$1')
      .replace(SUPERSCRIPTS, (raised) => `^(${raised.normalize('NFKC')})`)
      .replace(/[₀-₉]/g, (lowered) => lowered.normalize('NFKC'))
      .replace(/(?<=\p{L})(?<!log)_(?:\{(\d+)\}|(\d+))/gu, '$1$2')
      .replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize('NFKC')}`)
      .replace(/\*\*/g, '^')
      .replace(/[×·⋅∙∗]/g, '*')
      .replace(/[⁄∕]/g, '/')
      .replace(/\+\/-/g, '±')
      .replace(/≤/g, '<=')
      .replace(/≥/g, '>=')
      .replace(/π/g, 'pi')
      .replace(/√/g, 'sqrt')
      .replace(/∛/g, 'cbrt'),
  );
}

/** Without the spaces that change nothing. Those in `1 1/2` and `a lot` stay. */
export function squeezed(text: string): string {
  return text.replace(/(?<!\d) (?=\d)|(?<=\d) (?!\d)|(?<![\p{L}\d]) | (?![\p{L}\d])/gu, '');
}

/** What to type for a key: `\frac{\sqrt{14}}{2}` is `sqrt(14)/2`. */
export function typable(key: string): string {
  if (!/\\|\^\{|\$.*\$|[π²³√×]/.test(key)) return key;
  const wrapped = (text: string): string => (/^(?:[\d.]+|\p{L}|\p{L}+\([^()]*\))$/u.test(text) ? text : `(${text})`);
  let text = plainText(key);
  for (let before = ''; before !== text; ) {
    before = text;
    text = text
      .replace(/frac ?\{([^{}]*)\}\{([^{}]*)\}/, (_, top, bottom) => `${wrapped(top.trim())}/${wrapped(bottom.trim())}`)
      .replace(/([\^_])\{([^{}]*)\}/, (_, mark, inner) => mark + wrapped(inner.trim()))
      .replace(/(sqrt|ln|log_\d+|\])\{\(?([^{}()]*)\)?\}/, '$1($2)');
  }
  return typedText(
    text
      .replace(/\^\((\d+)\)/g, '^$1')
      .replace(/ \)/g, ')')
      .replace(/\( /g, '('),
  );
}
