import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { openDB } from 'idb';
import { expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { DONE, isDone, write } from '../../src/perception/state.ts';
import { readProject } from '../../src/studio/store/database.ts';
import { redone, undone } from '../../src/studio/store/history.ts';
import { OpenProjects } from '../../src/studio/store/open-projects.ts';
import { remove } from '../../src/studio/teaching/corrections.ts';
import { applyLayout, boxesOf } from '../../src/studio/teaching/layout.ts';
import { typeProblems } from '../../src/studio/teaching/problem-list.ts';
import { sheetOf, spanAt, subjectIn, withDrafts } from '../../src/studio/teaching/project.ts';
import { Session } from '../../src/studio/teaching/session.ts';
import { startSession } from '../../src/studio/teaching/starting.ts';
import { demonstrate, grade, pose } from '../../src/studio/teaching/steps.ts';
import { root } from '../support.ts';

const fields = [
  { name: 'n', kind: 'given' },
  { name: 'a', kind: 'input' },
  { name: 'b', kind: 'input' },
];
const blank = () => startSession({ name: 'worksheet', worksheet: { fields, problems: [] } }).project;

/** A browser tab. What it announces waits in `mail` until the test delivers it. */
function newTab(mail = []) {
  const tab = {
    id: '',
    projects: new OpenProjects({
      parse: async (text) => Session.open(text).project,
      announce: (id) => mail.push(id),
      onCopied: (_, copy) => Object.assign(tab, { id: copy }),
    }),
    shown: () => tab.projects.get(tab.id).history.project,
    edit: (change) => tab.projects.edit(tab.id, { what: 'a test' }, change),
  };
  return tab;
}

/** What has been taught, told without places. A box is known by its first letter, which renaming keeps. */
function lessons({ examples }) {
  const filled = (state) => state.flatMap(({ id, value }) => (value ? `${id[0]}=${value}` : [])).sort();
  return examples.map(({ state, action, correct }) => ({
    seen: filled(state),
    step: `${action.selection[0]}=${action.input}`,
    correct,
  }));
}

/** Each does one thing in a tab, and checks that exactly that was done to what the tab showed. */
const ACTIONS = {
  pose(tab, n) {
    const before = lessons(tab.shown());
    tab.edit((project) => pose(project, `${n % 5}`));
    expect([sheetOf(tab.shown()).problem, lessons(tab.shown())]).toEqual([`${n % 5}`, before]);
  },
  teach(tab, n) {
    const project = tab.shown();
    const sheet = sheetOf(project);
    if (!sheet || sheet.solved) return ACTIONS.pose(tab, n);
    const box = sheet.state.find(({ locked, type }) => !locked && type !== 'Button');
    const action = box ? write(box.id, `${n % 7}`) : DONE;
    const correct = n % 3 > 0;
    const shown = { state: sheet.state, offers: [{ action, status: 'proposed' }] };
    tab.edit((now) => (n % 3 === 1 ? demonstrate(now, action) : grade(now, shown, [action], correct)));
    const [lesson] = lessons({ examples: [{ state: sheet.state, action, correct }] });
    expect(lessons(tab.shown())).toEqual([...lessons(project), lesson]);
  },
  remove(tab, n) {
    const project = tab.shown();
    const position = n % project.examples.length;
    const example = project.examples[position];
    if (!example) return;
    tab.edit((now) => remove(now, example));
    const gone = project.examples.flatMap((each, i) => (tab.shown().examples.includes(each) ? [] : i));
    expect(gone).toContain(position);
    const { seen, step } = lessons(project)[position];
    for (const i of gone) {
      const other = lessons(project)[i];
      expect(other.step === step || other.seen.includes(step)).toBe(true);
      expect(other.seen).toEqual(expect.arrayContaining(seen));
    }
    if (example.correct && !isDone(example.action) && spanAt(project, position).problem === sheetOf(project).problem) {
      expect(tab.shown().notebook.steps).not.toContainEqual(example.action);
    }
  },
  draft(tab, n) {
    const project = tab.shown();
    const boxes = project.drafts.layout ?? boxesOf(subjectIn(project).worksheet.fields);
    const box = boxes[n % boxes.length];
    const moved = { ...box, text: `${box.text[0]} ${n}`, row: Math.max(...boxes.map(({ row }) => row)) + 1 };
    const added = { ...moved, kind: 'input', was: undefined, text: `${'efghijklm'[boxes.length - 3]} new`, column: 9 };
    const layout = [...boxes.filter((each) => each !== box), moved, ...(n % 4 || boxes.length > 8 ? [] : [added])];
    tab.edit((now) => typeProblems(withDrafts(now, { layout }), `${n}`));
  },
  layOut(tab) {
    const before = tab.shown();
    tab.edit(applyLayout);
    const after = tab.shown();
    expect(lessons(after)).toEqual(lessons(before));
    const places = (state) => state.map(({ id, box }) => [id, box]);
    for (const { state } of after.examples) expect(places(state)).toEqual(places(sheetOf(after).state));
  },
  undo(tab, n) {
    const before = tab.shown();
    ACTIONS.teach(tab, n);
    const after = tab.shown();
    tab.projects.move(tab.id, undone);
    expect(tab.shown()).toBe(before);
    tab.projects.move(tab.id, redone);
    expect(tab.shown()).toBe(after);
    for (let i = 0; i < n % 4; i++) tab.projects.move(tab.id, undone);
  },
};

test('whatever two tabs do, and however late each hears of the other, what a teacher saw and did is stored', async () => {
  const kinds = [...Object.keys(ACTIONS), 'teach', 'teach', 'reload', 'hear', 'wait'];
  const script = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...kinds), fc.nat(999)), {
    minLength: 10,
    maxLength: 40,
  });
  const property = fc.asyncProperty(script, async (steps) => {
    const mail = [[], []];
    const tabs = [newTab(mail[1]), newTab(mail[0])];
    tabs[0].id = tabs[0].projects.create(blank());
    tabs[1].id = tabs[0].id;
    await tabs[0].projects.settled();
    await tabs[1].projects.open(tabs[1].id);

    // A tab's own last edit is in storage once it has settled, as a copy if the other tab got there first.
    const unchecked = new Map();
    const settle = async () => {
      for (const tab of tabs) await tab.projects.settled();
      for (const [tab, edited] of unchecked) {
        const { project } = await readProject(tab.id);
        expect(tab.projects.get(tab.id).status).toBe('saved');
        expect(project).toEqual(tab.shown());
        expect({ ...project, notebook: { ...project.notebook, title: '' } }).toEqual({
          ...edited,
          notebook: { ...edited.notebook, title: '' },
        });
      }
      unchecked.clear();
    };

    for (const [who, kind, n] of steps) {
      const tab = tabs[who];
      if (kind in ACTIONS) {
        const before = tab.projects.get(tab.id).history;
        ACTIONS[kind](tab, n);
        if (tab.projects.get(tab.id).history !== before) unchecked.set(tab, tab.shown());
        continue;
      }
      await settle();
      if (kind === 'reload') {
        tabs[who] = Object.assign(newTab(mail[1 - who]), { id: tab.id });
        await tabs[who].projects.open(tab.id);
      } else if (kind === 'hear') {
        const { past } = tab.projects.get(tab.id).history;
        await Promise.all(mail[who].splice(0).map((id) => tab.projects.refresh(id)));
        expect(tab.projects.get(tab.id).history.past.slice(0, past.length)).toEqual(past);
      } else continue;
      expect(tabs[who].shown()).toEqual((await readProject(tab.id)).project);
    }
    await settle();
    const project = tabs[0].shown();
    expect(Session.open(new Session(project).save()).project).toEqual(project);
  });
  await fc.assert(property, { numRuns: 60, seed: 14 });
});

test('a grade for a state that is no longer on the sheet is refused', () => {
  const shown = { state: sheetOf(pose(blank(), '7')).state, offers: [] };
  expect(() => grade(pose(blank(), '5'), shown, [write('a', '14')], true)).toThrow(InputError);
});

test('a project that storage refuses stays listed beside the next, and is stored once there is room', async () => {
  const { projects } = newTab();
  const old = projects.create(blank());
  await projects.settled();
  const put = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('full', 'QuotaExceededError');
  });
  onTestFinished(() => put.mockRestore());
  const ids = [projects.create(pose(blank(), '1')), projects.create(blank())];
  expect((await projects.list()).filter(({ stored }) => !stored).map(({ id }) => id)).toEqual(ids);
  expect(projects.unsaved).toBe(true);
  put.mockRestore();
  await projects.delete(old);
  await projects.settled();
  expect(projects.unsaved).toBe(false);
  expect(sheetOf((await readProject(ids[0])).project).problem).toBe('1');
});

test('a project deleted in another tab is not called saved, and is brought back only on request', async () => {
  const [mine, other] = [newTab(), newTab()];
  mine.id = mine.projects.create(blank());
  await mine.projects.settled();
  await other.projects.delete(mine.id);
  mine.edit((project) => pose(project, '3'));
  await mine.projects.settled();
  expect([mine.projects.get(mine.id).status, await readProject(mine.id)]).toEqual(['deleted', undefined]);
  await expect(other.projects.open(mine.id)).rejects.toThrow('not in this browser');
  mine.projects.restore(mine.id);
  await mine.projects.settled();
  expect((await readProject(mine.id)).project).toEqual(mine.shown());
});

test('a project that version 1 left in the browser opens whole, and goes on', async () => {
  const tab = Object.assign(newTab(), { id: 'old' });
  await tab.projects.list();
  const database = await openDB('tutee-studio', 1);
  await database.put('spines', { id: 'old', title: 'Year 6', examples: 4, updated: 1, revision: 9 });
  await database.put('files', readFileSync(join(root, 'test/fixtures/studio-project-1.json'), 'utf8'), 'old');
  const { examples, notebook } = await tab.projects.open('old');
  expect([examples.length, notebook.title, notebook.problems.length, notebook.hints.length]).toEqual([
    4,
    'Year 6',
    2,
    1,
  ]);
  tab.edit((project) => pose(project, '1/2*3/5'));
  await tab.projects.settled();
  expect(await readProject('old')).toEqual({ revision: 10, project: tab.shown() });
});
