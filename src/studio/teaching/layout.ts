// The Layout page's draft of a worksheet's boxes.
import { InputError } from '../../base/errors.ts';
import { cellsOf, type WorksheetField } from '../../domains/worksheet/worksheet.ts';
import type { BoxDraft } from './drafts.ts';
import { type Project, subjectIn, withDrafts } from './project.ts';
import { type Change, relayout } from './relayout.ts';
import { rowsOf } from './rows.ts';

export function boxesOf(fields: readonly WorksheetField[]): BoxDraft[] {
  return cellsOf(fields).map((cell, i) => {
    const { name, kind, text = '', choices } = fields[i]!;
    return {
      ...cell,
      kind: choices && kind === 'input' ? 'choice' : kind,
      text: kind === 'label' ? text : name,
      was: name,
      choices: choices?.map((choice) => ({ text: choice, was: choice })) ?? [],
    };
  });
}

/** Puts the layout that is being drafted to use. */
export function applyLayout(project: Project): Project {
  const boxes = project.drafts.layout?.toSorted((a, b) => a.row - b.row || a.column - b.column);
  if (!boxes) return project;
  if (!boxes.some(({ kind }) => kind === 'given')) throw new InputError('add a Question box, to hold the problem');
  if (!boxes.some(({ kind }) => kind === 'input' || kind === 'choice')) {
    throw new InputError('add an Answer or a Choice box');
  }
  const taken = new Set(boxes.map(({ kind, text, was }) => (kind === 'label' ? was : text.trim())));
  const labelName = (): string => {
    let number = 1;
    while (taken.has(`label ${number}`)) number++;
    taken.add(`label ${number}`);
    return `label ${number}`;
  };
  const { fields } = subjectIn(project).worksheet!;
  const changes = boxes.map(({ row, column, kind, text, was, choices }): Change => {
    const old = fields.find(({ name }) => name === was);
    const wasLabel = old?.kind === 'label';
    if (kind === 'label') return { field: { name: wasLabel ? was! : labelName(), kind, text, row, column } };
    const name = text.trim();
    if (!name) throw new InputError(`the box in row ${row}, column ${column} needs a name`);
    const listed = kind === 'input' ? [] : choices.filter((choice) => choice.text.trim());
    if (kind === 'choice' && listed.length === 0) throw new InputError(`“${name}” has no choices yet`);
    const options = listed.length > 0 ? [...new Set(listed.map((choice) => choice.text.trim()))] : undefined;
    return {
      field: { ...(!wasLabel && old), name, kind: kind === 'given' ? kind : 'input', row, column, choices: options },
      was: wasLabel ? undefined : was,
      reworded: new Map(listed.flatMap((choice) => (choice.was ? [[choice.was, choice.text.trim()]] : []))),
    };
  });
  return withDrafts(relayout(project, changes), { layout: undefined });
}

/** What the teacher should know before a layout is put to use. */
export function consequencesOf(project: Project): string[] {
  const { layout } = project.drafts;
  if (!layout) return [];
  const added = layout.filter(({ was, kind }) => was === undefined && kind !== 'label' && rowsOf(project).length > 0);
  const changed = subjectIn(project).worksheet!.fields.flatMap(({ name, kind }) => {
    const box = layout.find(({ was }) => was === name);
    const used = rowsOf(project).filter(({ values }) => values[name]).length;
    if (kind === 'label' || used === 0) return [];
    if (!box || box.kind === 'label') return `What was taught in “${name}” will be removed.`;
    const turned = (box.kind === 'given') !== (kind === 'given');
    return turned ? `“${name}” changes sides, so every problem will be taught again from the table.` : [];
  });
  return [...changed, ...added.map(({ text }) => `Earlier problems leave “${text}” empty. Fill it in under Table.`)];
}
