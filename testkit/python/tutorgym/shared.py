"""Stands in for the one class of TutorGym that the agent uses."""


class Action:
    def __init__(self, *parts, **annotations):
        self.triple = tuple(parts if len(parts) == 3 else parts[0])
        self.annotations = annotations

    def as_tuple(self):
        return self.triple
