import { randomUUID } from 'node:crypto';
import { HTTPException } from 'hono/http-exception';
import type { z } from 'zod';
import { at, InputError } from '../base/errors.ts';
import { validate } from '../base/validate.ts';
import { replayStudent } from '../catalog/load.ts';
import { createStudent } from '../catalog/students.ts';
import { curriculumSchema } from '../grammar/curriculum.ts';
import { parseSavedStudent } from '../student/saved.ts';
import { Agent, withoutOverruled } from './agent.ts';
import { replies, requests, trainingItem } from './schemas.ts';

export interface ServerOptions {
  /** The seed of a student that is created without one. */
  readonly seed: number;
  readonly maxStudents: number;
}

export interface Endpoint {
  readonly name: string;
  readonly summary: string;
  readonly request: z.ZodType;
  readonly reply: z.ZodType;
  /** From the JSON text of a request to that of its reply. */
  handle(body: string): string;
}

/** The calls of the API, over one set of students. */
export function createEndpoints({ seed, maxStudents }: ServerOptions): Endpoint[] {
  const agents = new Map<string, Agent>();
  const enrol = (create: () => Agent): { agent_uid: string } => {
    if (agents.size >= maxStudents) {
      const message = `the server holds its limit of ${maxStudents} students. Delete some, or raise --max-students`;
      throw new HTTPException(429, { message });
    }
    // A counted id would let the client of an earlier server reach another's student.
    const id = randomUUID();
    agents.set(id, create());
    return { agent_uid: id };
  };
  const agentOf = ({ agent_uid: id }: { agent_uid: string }): Agent => {
    const agent = agents.get(id);
    if (agent) return agent;
    throw new InputError(`agent_uid: there is no student "${id.slice(0, 100)}". Make one with /create/`);
  };

  return [
    endpoint('create', 'Make a student', requests.create, replies.agent, (body) => {
      const args = body.agent_args ?? body.args ?? {};
      const given = args.curriculum ?? [];
      const curriculum = typeof given === 'string' ? given : at('curriculum', () => validate(curriculumSchema, given));
      const preset = args.learner ?? undefined;
      return enrol(() => new Agent(createStudent({ preset, seed: args.seed ?? seed, curriculum })));
    }),
    endpoint(
      'act',
      'Its likeliest action. Null means that it wants a demonstration',
      requests.act,
      replies.action,
      (body) => {
        return agentOf(body).act(body.state)[0] ?? null;
      },
    ),
    endpoint('act_all', 'The actions that it believes correct, best first', requests.act, replies.actions, (body) => {
      return agentOf(body).act(body.state);
    }),
    endpoint('train', 'Give it a demonstration, or feedback on an action', requests.train, replies.done, (body) => {
      agentOf(body).prepare(body.state, body).learn();
      return true as const;
    }),
    endpoint(
      'train_all',
      'Train it on several items, or on none if any is faulty',
      requests.trainAll,
      replies.done,
      (body) => {
        const agent = agentOf(body);
        const states = new Map(Object.entries(body.states ?? {}));
        const pending = body.training_set.map((item, i) =>
          at(`training_set[${i}]`, () => {
            const { state, ...feedback } = validate(trainingItem, item);
            const wire = typeof state === 'object' ? state : states.get(String(state));
            if (typeof wire !== 'object' || wire === null)
              throw new InputError(`there is no state "${state}" in "states"`);
            return agent.prepare(wire, feedback);
          }),
        );
        for (const { learn } of withoutOverruled(pending)) learn();
        return true as const;
      },
    ),
    {
      name: 'save',
      summary: 'The student as its saved file',
      request: requests.agent,
      reply: replies.saved,
      handle: (body) => agentOf(readBody(requests.agent, body)).save(),
    },
    {
      name: 'load',
      summary: 'Make a student from a saved file, which is the whole body',
      request: requests.saved,
      reply: replies.agent,
      handle(body) {
        const saved = parseSavedStudent(body);
        return JSON.stringify(enrol(() => new Agent(replayStudent(saved), saved.project)));
      },
    },
    endpoint('delete', 'Remove a student', requests.agent, replies.done, (body) => {
      agentOf(body);
      agents.delete(body.agent_uid);
      return true as const;
    }),
  ];
}

function endpoint<Request, Reply>(
  name: string,
  summary: string,
  request: z.ZodType<Request>,
  reply: z.ZodType<Reply>,
  work: (body: Request) => Reply,
): Endpoint {
  return { name, summary, request, reply, handle: (body) => JSON.stringify(work(readBody(request, body))) };
}

function readBody<T>(schema: z.ZodType<T>, body: string): T {
  let json: unknown;
  try {
    json = JSON.parse(body.trim() || '{}');
  } catch (error) {
    throw new InputError(`the body is not JSON: ${(error as Error).message}`);
  }
  return validate(schema, json);
}
