"""Makes the calls of a recorded course through the Python agent. Takes the server's URL, and the calls on stdin."""

import json
import sys

from tutee_agent import TuteeAgent
from tutorgym.shared import Action

agent = TuteeAgent(sys.argv[1])
for call in json.load(sys.stdin):
    if "reward" in call:
        action = Action((call["selection"], call["action_type"], call["input"]), arg_foci=call.get("arg_foci"))
        agent.train(call["state"], action, call["reward"], is_demo=call.get("is_demo", False))
    else:
        agent.act(call["state"])
agent.close()
