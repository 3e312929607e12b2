"""Calls to the bridge as a page makes them, through JSON."""

import json

from critcore import CritError, bridge


def reply_to(op, **arguments):
    """The whole reply: `{"ok": value}` or `{"error": message}`."""
    return json.loads(bridge.handle(json.dumps({"op": op, **arguments})))


def call(op, **arguments):
    """The reply's value. A refusal is raised."""
    reply = reply_to(op, **arguments)
    if "error" in reply:
        raise CritError(reply["error"])
    return reply["ok"]
