import { Composer, type CST, type Document, isMap, isScalar, Lexer, LineCounter, type Node, Parser, visit } from 'yaml';
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { readDecimal } from '../base/numbers.ts';
import { plainText } from './plain-text.ts';

/** The densest YAML of this length still parses within a 512 MB heap. */
const MAX_CHARACTERS = 1_000_000;
const MAX_ALIASES = 1000;

/** Where a schema means a number: `0.50` and `1e3` count too. Use as `yamlNumber(z.number().min(0))`. */
export function yamlNumber(schema: z.ZodNumber = z.number()): z.ZodType<number> {
  const isNumeral = (value: unknown): boolean => typeof value === 'string' && !Number.isNaN(readDecimal(value));
  return z.preprocess((value) => (isNumeral(value) ? Number(value) : value), schema);
}

/** Where a schema means true or false: `yes`, `no` and `TRUE` count too. */
export const yamlBoolean = z.union([z.boolean(), z.stringbool()], 'expected true or false');

/**
 * Reads YAML or JSON without losing a spelling: a scalar is a number, a boolean or null only if it prints as it
 * was written. So `3` is a number, and `007` and `1.50` are text.
 */
export function parseYaml(text: string): unknown {
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(`the text has ${text.length} characters; the limit for YAML is ${MAX_CHARACTERS}`);
  }
  const lines = new LineCounter();
  const fault = (offset: number, cause: string): InputError => {
    const { line, col } = lines.linePos(offset);
    return new InputError(`line ${line}, column ${col}: ${cause}`);
  };
  function* tokens(): Generator<CST.Token> {
    const parser = new Parser(lines.addNewLine);
    lines.addNewLine(0);
    for (const lexeme of new Lexer().lex(withPlainSpaces(plainText(text)))) {
      yield* parser.next(lexeme);
      if (parser.stack.length > LIMITS.nesting) throw fault(parser.offset, `nested more than ${LIMITS.nesting} deep`);
    }
    yield* parser.end();
  }

  // The library's own check for repeated keys is quadratic.
  const [document, second] = new Composer({ stringKeys: true, uniqueKeys: false }).compose(tokens(), true);
  const error = document!.errors[0] ?? document!.warnings[0];
  if (error) throw fault(error.pos[0], error.message);
  if (second) throw fault(second.range[0], 'a second document begins, but a file holds only one');
  return toValue(document!, fault);
}

/** Text that is copied from a web page has no-break spaces in its indents, and after its keys. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[- \u00a0]*(?:[\w ]+:\u00a0+)?/gm, (start) => start.replaceAll('\u00a0', ' '));
}

function toValue(document: Document, fault: (offset: number, cause: string) => InputError): unknown {
  let aliases = 0;
  const anchors = new Map<string, Node>();
  visit(document, {
    Value(_key, node) {
      if (node.anchor) anchors.set(node.anchor, node);
      if (isScalar(node) && node.source && String(node.value) !== node.source) node.value = node.source;
      const keys = new Set<string>();
      for (const { key } of isMap(node) ? node.items : []) {
        if (!isScalar(key)) continue;
        if (keys.has(`${key.value}`)) throw fault(key.range![0], `the key "${key.value}" is there twice`);
        keys.add(`${key.value}`);
      }
    },
    Alias(_key, node, path) {
      if (++aliases > MAX_ALIASES) throw fault(node.range![0], `there are more than ${MAX_ALIASES} aliases`);
      const target = anchors.get(node.source);
      if (!target) throw fault(node.range![0], `*${node.source} names no anchor. If it is text, put it in quotes`);
      if (path.includes(target)) throw fault(node.range![0], `*${node.source} contains itself`);
    },
  });
  try {
    return document.toJS({ maxAliasCount: MAX_ALIASES });
  } catch (error) {
    if (error instanceof ReferenceError) throw new InputError(`aliases expand more than ${MAX_ALIASES} times`);
    throw error;
  }
}
