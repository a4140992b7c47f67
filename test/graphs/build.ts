import { graphDomain } from '../../src/formats/graphs/domain.ts';
import { readGraph } from '../../src/formats/graphs/read.ts';
import { escapeXml } from '../../src/formats/graphs/xml.ts';
import { write } from '../../src/perception/state.ts';

const sai = (selection, action, input) =>
  Object.entries({ Selection: selection, Action: action, Input: input })
    .map(([name, value]) => `<${name}><value>${escapeXml(value)}</value></${name}>`)
    .join('');
const message = (...step) =>
  `<message><properties><MessageType>InterfaceAction</MessageType>${sai(...step)}</properties></message>`;
const matcher = (part, [type, ...parameters], replacement) =>
  `<${part}><matcher${replacement ? ` replacementFormula="${escapeXml(replacement)}"` : ''}><matcherType>${type}Matcher</matcherType>${parameters
    .map((each) => `<matcherParameter>${escapeXml(each)}</matcherParameter>`)
    .join('')}</matcher></${part}>`;

/** An edge from `from` to `to`. `matcher` and `selection` are a matcher's type and then its parameters. */
export function edge(from, to, field, input, options = {}) {
  return { from, to, field, input, ...options };
}

export const done = (from, to = 99) => edge(from, to, 'done', '-1', { action: 'ButtonPressed' });
export const formula = (text, relation = 'boolean') => ({ matcher: ['Expression', text, relation] });
export const reveal = (from, to, name, options) =>
  edge(from, to, name, 'hidden', { action: 'removeClass', actor: 'Tutor (unevaluated)', ...options });

/** The text of a graph. Edges are numbered from 1, and a group is `['unordered', 1, ['ordered', 2, 3]]`. */
export function brd(edges, { start = [], groups = [], unordered = false, caseInsensitive = true, startAt = '' } = {}) {
  const group = ([kind, ...members]) =>
    `<group ordered="${kind === 'ordered'}" reenterable="${kind !== 'sealed'}">${members
      .map((member) => (Array.isArray(member) ? group(member) : `<link id="${member}"/>`))
      .join('')}</group>`;
  const edgeXml = ({ from, to, field, input, action = 'UpdateTextField', counts = [1, 1], ...more }, i) => `
    <edge><actionLabel preferPathMark="${more.preferred ?? false}" minTraversals="${counts[0]}" maxTraversals="${counts[1]}">
      <uniqueID>${i + 1}</uniqueID>${message(field, action, input)}
      <buggyMessage>${escapeXml(more.bug ?? '')}</buggyMessage>
      ${(more.hints ?? []).map((hint) => `<hintMessage>${escapeXml(hint)}</hintMessage>`).join('')}
      <actionType>${more.type ?? (more.bug ? 'Buggy Action' : 'Correct Action')}</actionType>
      <matchers>${matcher('Selection', more.selection ?? ['Exact', field])}${matcher('Action', ['Exact', action])}
        ${matcher('Input', more.matcher ?? ['Exact', input], more.replacement)}
        <Actor linkTriggered="${more.linked ?? false}">${more.actor ?? 'Student'}</Actor></matchers>
    </actionLabel><rule><text>${more.skill ?? 'unnamed'}</text></rule><sourceID>${from}</sourceID><destID>${to}</destID></edge>`;
  return `<?xml version="1.0" standalone="yes"?>
<stateGraph caseInsensitive="${caseInsensitive}" unordered="${unordered}" startStateNodeName="${startAt}">
  <startNodeMessages>${start.map(([field, input, action = 'UpdateTextField']) => message(field, action, input)).join('')}</startNodeMessages>
  ${[...new Set([1, ...edges.map(({ to }) => to)])].map((id) => `<node><text>state${id}</text><uniqueID>${id}</uniqueID></node>`).join('')}${edges.map(edgeXml).join('')}
  <EdgesGroups ordered="${!unordered}">${groups.map(group).join('')}</EdgesGroups>
</stateGraph>`;
}

export function startOf(text, layout) {
  return graphDomain([{ name: 'p', graph: readGraph(text) }], layout).start('p');
}

/** The step after each `field=input`, or `undefined` once one is rejected. */
export function after(step, ...entries) {
  return entries.reduce((at, entry) => at?.attempt(write(...entry.split(/=(.*)/s, 2))).next, step);
}

export const shown = (step) => step.demonstrations().map(({ action }) => `${action.selection}=${action.input}`);
export const valueIn = (step, id) => step.state.find((field) => field.id === id)?.value;
