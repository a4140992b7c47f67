"""A TutorGym agent whose student lives in `tutee serve`. It needs only the standard library.

    agent = TuteeAgent("http://127.0.0.1:8000", curriculum="algebra")
    Trainer(agent, tutor, n_problems=20).start()
"""

import http.client
import json
import math
import re
from urllib.parse import urlsplit

from tutorgym.shared import Action

# A tutor's other keys may hold its insides, or values that are not JSON.
_ELEMENT_KEYS = ("type", "value", "locked", "contentEditable", "options")
_BOX_KEYS = ("x", "y", "width", "height")
# The most characters that the server takes in one value.
_LONGEST = 2000

# An element of a CTAT page has no type. The first of these that is found in its tag and classes gives one.
_PAGE_TYPES = [
    (re.compile(pattern, re.IGNORECASE), name)
    for pattern, name in [
        (r"\bCTAT(Hint|Skill)", None),
        (r"\bCTAT\w*RadioButton\b", "RadioButton"),
        (r"\bCTAT\w*CheckBox\b", "CheckBox"),
        (r"^button\b|\bCTAT\w*Button\b", "Button"),
        (r"^select\b|\bCTATComboBox\b", "ComboBox"),
        (r"^(input|textarea)\b|\bCTAT(Text(Input|Field|Area)|Table--cell)\b", "TextField"),
    ]
]


class TuteeError(RuntimeError):
    """The server refused a request, or could not be reached."""


class TuteeAgent:
    """One student. `learner` names a preset. `curriculum` names a shipped curriculum, or lists lessons.

    With `saved`, the path of a saved student, it goes on from there instead.
    """

    def __init__(self, url="http://127.0.0.1:8000", learner=None, seed=None, curriculum=None, saved=None):
        self.url = url
        self._connection = http.client.HTTPConnection(urlsplit(url if "//" in url else "//" + url).netloc)
        # The fields that the tutor has acted on without showing them as inputs, with their types.
        self._found = {}
        if saved is None:
            reply = self._call("create", agent_args={"learner": learner, "seed": seed, "curriculum": curriculum})
        else:
            with open(saved, "rb") as file:
                reply = json.loads(self._post("load", file.read()))
        self.agent_uid = reply["agent_uid"]

    def act(self, state, **_):
        """The best action, or None to ask for a demonstration."""
        reply = self._call("act", agent_uid=self.agent_uid, state=self._elements(state))
        return reply and _action(reply)

    def act_all(self, state, **_):
        """The actions that it believes correct, best first."""
        replies = self._call("act_all", agent_uid=self.agent_uid, state=self._elements(state))
        return [_action(reply) for reply in replies]

    def train(self, state, action, reward, is_demo=False, is_start=False, **keywords):
        """A reward of 0 is no verdict, and teaches nothing."""
        item = self._item(state, action, reward, is_demo, **keywords)
        if item:
            self._call("train", agent_uid=self.agent_uid, **item)

    def train_all(self, training_set, states=None, **_):
        """Each item has the keywords of `train`. Its state may be a key of `states`."""
        items = [
            self._item(**{**item, "state": states[item["state"]]} if isinstance(item["state"], (str, int)) else item)
            for item in training_set
        ]
        self._call("train_all", agent_uid=self.agent_uid, training_set=[item for item in items if item])

    def save(self):
        """The text of the student's saved file, for `saved` or for the tutee command."""
        return self._post("save", _encode({"agent_uid": self.agent_uid})).decode("utf-8")

    def close(self):
        """Removes the student from the server."""
        self._call("delete", agent_uid=self.agent_uid)
        self._connection.close()

    def _elements(self, state):
        """What a student sees of a state."""
        objects = getattr(state, "objs", state)
        elements = {}
        for name, element in objects.items():
            if str(element.get("display", "")).lower() in ("false", "none"):
                continue
            seen = _element(element, self._found.get(name))
            if seen is not None:
                elements[name] = seen
        for name, kind in self._found.items():
            if name not in objects:
                elements[name] = {"type": kind}
        return elements

    def _item(self, state, action, reward, is_demo=False, **keywords):
        """The body for one step, if it teaches anything. Keywords such as unique_id and groups are the tutor's insides."""
        selection, action_type, value = _triple(action)
        if not reward or len(str(value)) > _LONGEST:
            return None
        notes = {**getattr(action, "annotations", {}), **keywords}
        elements = self._elements(state)
        if reward > 0 and (selection not in elements or elements[selection].get("type") == "Label"):
            presses = value is None or re.search("press|click", action_type, re.IGNORECASE) or value in (-1, "-1")
            self._found[selection] = "Button" if presses else "TextField"
            elements = self._elements(state)
        elements.setdefault(selection, {"type": self._found.get(selection)})
        foci = notes.get("arg_foci")
        # The foci of the student's own action are its own guess, and no word of the tutor's.
        told = is_demo or foci is not getattr(action, "annotations", {}).get("arg_foci")
        names = [getattr(focus, "id", focus) for focus in foci] if told and foci is not None else None
        return {
            "state": elements,
            "selection": selection,
            "action_type": action_type,
            "input": _finite(value),
            "reward": 1 if reward > 0 else -1,
            "is_demo": bool(is_demo),
            "arg_foci": names and [name for name in names if name in elements],
            "skill_label": _cut(notes.get("skill_label")),
            "how_help": _cut(notes.get("how_help")),
        }

    def _call(self, path, **body):
        return json.loads(self._post(path, _encode(body)))

    def _post(self, path, body):
        try:
            try:
                response = self._send(path, body)
            except (BrokenPipeError, ConnectionResetError, ConnectionAbortedError):
                # The connection was closed while it was idle, so the request was never read.
                self._connection.close()
                response = self._send(path, body)
            reply = response.read()
        except (OSError, http.client.HTTPException) as error:
            self._connection.close()
            raise TuteeError(f"no answer from {self.url} ({error}). Is `tutee serve` running?") from None
        if response.status != 200:
            self._connection.close()
            raise TuteeError(f"/{path}/ answered {response.status}: {reply.decode('utf-8', 'replace')}")
        return reply

    def _send(self, path, body):
        self._connection.request("POST", f"/{path}/", body, {"Content-Type": "application/json"})
        return self._connection.getresponse()


def _encode(body):
    # NumPy's numbers have item(). Anything else, such as a SymPy expression, is sent as its text.
    return json.dumps(body, default=lambda value: value.item() if hasattr(value, "item") else str(value)).encode()


def _element(element, found_type):
    """An element as the server takes it, or None for one that only holds others."""
    seen = {key: _cut(_finite(element[key])) for key in _ELEMENT_KEYS if key in element}
    box = {key: element[key] for key in _BOX_KEYS if key in element}
    if all(_finite(size) is size for size in box.values()):
        seen.update(box)
    if found_type and seen.get("type") in (None, "Label"):
        return {**seen, "type": found_type}
    if "type" in element or not ("tag" in element or "classList" in element):
        return seen
    classes = element.get("classList") or ()
    names = [classes] if isinstance(classes, str) else classes.values() if isinstance(classes, dict) else classes
    words = " ".join([element.get("tag") or "", *names])
    label = "Label" if str(seen.get("value") or "").strip() else None
    kind = next((name for pattern, name in _PAGE_TYPES if pattern.search(words)), label)
    return kind and {**seen, "type": kind, **({"locked": True} if kind == "Label" else {})}


def _finite(value):
    """JSON has no infinity and no NaN."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _cut(value):
    """The server counts as JavaScript does, for which an emoji is two characters."""
    if not isinstance(value, str) or len(value) <= _LONGEST // 2:
        return value
    return value.encode("utf-16-le", "replace")[: 2 * _LONGEST].decode("utf-16-le", "ignore")


def _triple(action):
    return action.as_tuple() if hasattr(action, "as_tuple") else tuple(action)


def _action(reply):
    return Action((reply["selection"], reply["action_type"], reply["input"]), arg_foci=reply["args"])
