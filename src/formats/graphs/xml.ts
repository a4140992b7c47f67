import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../base/errors.ts';
import { GRAPH_LIMITS } from './graph.ts';

export type Element = XmlElement;

/** The root element. The parser never expands the entities that a document declares, so they cannot blow up. */
export function parseRoot(text: string): Element {
  // A tree of tiny elements takes many times the memory of its text.
  let tags = 0;
  for (let at = text.indexOf('<'); at >= 0; at = text.indexOf('<', at + 1)) tags++;
  if (tags > GRAPH_LIMITS.tags) throw new InputError(`the graph has ${tags} tags; the limit is ${GRAPH_LIMITS.tags}`);
  try {
    return parseXml(text.trimStart()).root!;
  } catch (error) {
    if (error instanceof XmlError) throw new InputError(`not well-formed XML: ${error.message.split('\n')[0]}`);
    if (error instanceof RangeError) throw new InputError('the XML is nested too deeply');
    throw error;
  }
}

export function children(parent: Element | undefined, name: string): Element[] {
  return (parent?.children ?? []).filter((node) => isNamed(node, name));
}

function isNamed(node: unknown, name: string): node is Element {
  return node instanceof XmlElement && node.name === name;
}

/** The first element at the end of a path of names. */
export function child(parent: Element | undefined, ...path: readonly string[]): Element | undefined {
  return path.reduce((element, name) => element?.children.find((node) => isNamed(node, name)), parent);
}

export function textAt(parent: Element | undefined, ...path: readonly string[]): string {
  return child(parent, ...path)?.text.trim() ?? '';
}

export function flag(element: Element | undefined, attribute: string): boolean | undefined {
  const value = element?.attributes[attribute]?.trim().toLowerCase();
  return value === 'true' ? true : value === 'false' ? false : undefined;
}

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };

/** Text made safe for an element or an attribute. */
export function escapeXml(text: string): string {
  const unwritable = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u.exec(text)?.[0];
  if (unwritable) throw new InputError(`XML cannot hold the character ${JSON.stringify(unwritable)}`);
  return text.replace(/[&<>"'\r]/g, (character) => ESCAPES[character] ?? '&#13;');
}

/** Lines of XML that is being written. */
export type Lines = readonly string[];
type Attributes = Readonly<Record<string, string | number | boolean>>;

export function element(name: string, content: Lines, attributes: Attributes = {}): Lines {
  if (content.length === 0) return leaf(name, '', attributes);
  return [opening(name, attributes), ...content.map((line) => ` ${line}`), `</${name}>`];
}

export function leaf(name: string, text: string | number, attributes: Attributes = {}): Lines {
  return [`${opening(name, attributes)}${escapeXml(String(text))}</${name}>`];
}

function opening(name: string, attributes: Attributes): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`);
  return `<${name}${pairs.join('')}>`;
}
