"""Drives python/tutee_agent.py as TutorGym's trainers do, against the server at TUTEE_URL."""

import json
import os
import socket
import types
import unittest
from fractions import Fraction


from tutee_agent import TuteeAgent, TuteeError
from tutorgym.shared import Action

URL = os.environ["TUTEE_URL"]
PROBLEMS = [("x", 2, 5), ("y", 3, 4), ("x", 7, 2), ("z", 12, 9), ("a", 4, 4), ("b", 6, 11), ("m", 3, 8)]
INSIDES = {"unique_id": "S_1", "groups": {object()}}


def exponent_problem(base, a, b):
    """The states and steps of x^a * x^b, each step with its foci."""
    given = f"{base}^{{{a}}} \\cdot {base}^{{{b}}}"
    answers = {"add": f"{base}^{{{a}+{b}}}", "simplify": f"{base}^{{{a + b}}}"}
    state = {"given": {"id": "given", "type": "TextField", "value": given, "locked": True, "matcher": object()}}
    for name in answers:
        state[f"label_{name}"] = {"type": "Label", "value": name}
        state[name] = {"type": "TextField", "value": "", "locked": False}
    state["done"] = {"type": "Button"}
    for (name, answer), focus in zip(answers.items(), ["given", "add"]):
        yield state, (name, "input change", answer), [focus]
        state = {**state, name: {"type": "TextField", "value": answer, "locked": True}}
    yield state, ("done", "PressButton", -1), None


def tutor(agent, problem):
    """Returns the number of mistakes. Like TutorGym, it asks again after a wrong action."""
    mistakes = 0
    for state, right, foci in problem:
        for _ in range(50):
            action = agent.act(state=state, is_start=False, return_kind="action", **INSIDES)
            if action is None:
                agent.train(state=state, action=Action(*right), reward=1, is_demo=True, arg_foci=foci, **INSIDES)
                mistakes += 1
                break
            correct = action.as_tuple() == right
            agent.train(state=state, action=action, reward=1 if correct else -1, is_start=None, **INSIDES)
            if correct:
                break
            mistakes += 1
        else:
            raise AssertionError("the student never gave up")
    return mistakes


class TutorGymAgent(unittest.TestCase):
    def agent(self, **options):
        agent = TuteeAgent(URL, **options)
        self.addCleanup(agent.close)
        return agent

    def taught(self):
        agent = self.agent(seed=3)
        mistakes = [tutor(agent, exponent_problem(*problem)) for problem in PROBLEMS]
        self.assertEqual(mistakes[0], 3)
        return agent

    def test_learns_latex_steps_with_their_action_types(self):
        self.assertEqual(tutor(self.taught(), exponent_problem("q", 13, 8)), 0)

    def test_trains_on_a_set_with_shared_states(self):
        agent = self.agent(curriculum=[{"name": "number", "examples": ["3", "-2"]}])
        state, right, foci = next(exponent_problem("y", 3, 4))
        item = {"state": "s", "action": Action(*right), "reward": 1, "is_demo": True, "arg_foci": foci, **INSIDES}
        agent.train_all(training_set=[item], states={"s": state})
        actions = agent.act_all(state=types.SimpleNamespace(objs=state))
        self.assertIsInstance(actions[0], Action)
        self.assertEqual(actions[0].as_tuple(), right)

    def test_sends_other_values_as_text(self):
        agent = self.agent()
        state = {"a": {"value": Fraction(1, 2)}, "b": {"value": None}}
        agent.train(state=state, action=Action("b", "UpdateTextField", Fraction(1, 2)), reward=1, is_demo=True)
        self.assertEqual(agent.act(state=state).as_tuple(), ("b", "UpdateTextField", "1/2"))

    def test_goes_on_from_a_saved_file(self):
        agent = self.taught()
        with open("student.json", "w", encoding="utf-8") as file:
            file.write(agent.save())
        self.assertEqual(tutor(self.agent(saved="student.json"), exponent_problem("q", 13, 8)), 0)

    def examples(self, agent):
        return json.loads(agent.save())["examples"]

    def test_an_author_trainer_that_checks_foci(self):
        """Every proposal is graded, foci included, and each step that none covers is shown."""
        agent = self.agent()
        for problem in PROBLEMS:
            mistakes = 0
            for state, right, foci in exponent_problem(*problem):
                items = []
                for action in agent.act_all(state=state):
                    same = action.as_tuple() == right and sorted(action.annotations["arg_foci"]) == (foci or [])
                    items.append({"state": state, "action": action, "reward": 1 if same else -1})
                if not any(item["reward"] > 0 for item in items):
                    items.append({"state": state, "action": Action(right, arg_foci=foci), "reward": 1, "is_demo": True})
                mistakes += sum(item["reward"] < 0 or "is_demo" in item for item in items)
                agent.train_all(items)
        self.assertEqual(mistakes, 0)

    def test_takes_foci_and_formula_from_a_demonstration_only(self):
        agent = self.agent()
        state, right, foci = next(exponent_problem("y", 3, 4))
        agent.train(state, Action(right, arg_foci=foci, how_help="Add(a,b)", src_id=4), 1, is_demo=True)
        agent.train(state, agent.act(state), 1)
        shown, own = self.examples(agent)
        self.assertEqual((shown["foci"], shown["formula"]), (["given"], "Add(a,b)"))
        self.assertNotIn("foci", own)

    def test_a_reward_of_zero_teaches_nothing(self):
        agent = self.agent()
        state, right, _ = next(exponent_problem("y", 3, 4))
        agent.train(state, right, 0)
        agent.train_all([{"state": state, "action": right, "reward": 0}])
        self.assertEqual(self.examples(agent), [])

    def test_odd_steps_do_not_end_the_training(self):
        agent = self.agent()
        state = {
            "story": {"type": "Label", "value": "long \U0001f600" * 900},
            "a": {"type": "TextField", "value": "", "x": float("inf"), "y": float("nan"), "width": 1, "height": 1},
        }
        agent.train(state, ("a", "UpdateTextField", None), 1, is_demo=True)
        state = {**state, "a": {"type": "TextField", "value": "5", "locked": True}}
        agent.train(state, ("_root", "ButtonPressed", -1), 1, is_demo=True)
        self.assertEqual(agent.act(state).as_tuple(), ("_root", "ButtonPressed", -1))
        self.assertEqual(len(self.examples(agent)), 2)

    def test_reads_the_elements_of_a_ctat_page(self):
        page = {
            "box": {"tag": "div", "classList": ["container"], "locked": True},
            "prompt": {"tag": "p", "classList": [], "value": "Add", "locked": False},
            "sum": {"tag": "div", "classList": ["wide", "CTATTextInput"], "locked": False},
            "later": {"tag": "div", "classList": ["CTATTextInput"], "display": "false"},
            "unit": {"tag": "div", "classList": "CTATComboBox"},
            "help": {"tag": "div", "classList": ["CTATHintButton"]},
            "finish": {"tag": "div", "classList": {"0": "CTATDoneButton"}},
        }
        seen = {name: element["type"] for name, element in self.agent()._elements(page).items()}
        self.assertEqual(seen, {"prompt": "Label", "sum": "TextField", "unit": "ComboBox", "finish": "Button"})

    def test_reconnects(self):
        agent = self.agent()
        agent._connection.sock.shutdown(socket.SHUT_RDWR)
        self.assertIsNone(agent.act(state={}))

    def test_passes_on_a_refusal(self):
        with self.assertRaisesRegex(TuteeError, "no preset"):
            TuteeAgent(URL, learner="nobody")


unittest.main()
