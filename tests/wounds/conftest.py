"""A victim with made-up wounds, outside any fight, and short ways to act on them."""

import pytest
from made_up_wounds import RULES

from critcore import Supply
from critcore.rules.load import from_data
from critcore.values import Frozen
from critcore.wounds import answers, hits, rounds, treatment
from critcore.wounds.draft import Action
from critcore.wounds.victim import Now, Profile, Victim


class Patient:
    """Has Grit 3 and no known Luck. Each list of steps is a row, counted from 1; a round is 10 seconds."""

    def __init__(self, *rows, left=None, overflow=(), **sections):
        rows = [{"range": at, "title": f"Row {at}", "steps": steps} for at, steps in enumerate(rows, 1)]
        fight = {"pool": "wounds", "overflow": list(overflow)} | sections.pop("fight", {})
        tables = {"hurt": {"title": "Hurt", "rows": rows}} | sections.pop("tables", {})
        procedure = [{"read": "hurt", "row": 1}]
        system = from_data(RULES | {"procedure": procedure, "fight": fight, "tables": tables} | sections, "made-up")
        self.now = Now(lambda _key: system, "made-up", round_length=10, last_id=1)
        self.victim = Victim(Profile(1, "Hans", Frozen({"grit": 3}), left=left))
        self.events = []

    def _keep(self, done):
        self.now, (self.victim,) = done.now, done.victims
        self.events = [event for _, event in done.events]
        return self

    def act(self, action, *arguments, dice=None, **options):
        """No die is rolled unless it is given."""
        return self._keep(action(self.now, self.victim, Supply(dice, manual=True), *arguments, **options))

    def act_on_all(self, action, *arguments, dice=None):
        return self._keep(action(self.now, [self.victim], Supply(dice, manual=True), *arguments))

    def hit(self, row=1, dice=None, table="hurt"):
        return self.act(hits.hit, "made-up", {"table": table} | ({"row": row} if row else {}), dice=dice)

    def rounds(self, count=1, dice=None):
        for _ in range(count):
            self.act_on_all(rounds.end_round, dice=dice)
        return self

    def phase(self, phase, dice=None):
        """Whether it was due. It is run if so."""
        action = Action(phase.time(self.now), [self.victim], Supply(dice, manual=True))
        if is_due := bool(phase.is_due(action.now, self.victim)):
            phase.run(action.drafts[0])
        self.now, self.victim = action.now, action.drafts[0].victim
        self.events = [event for _, event in action.events]
        return is_due

    def treat(self, result="pass", wound=0, dice=None):
        return self.act(treatment.treat, self.victim.injuries[wound], result, dice=dice)

    def heal(self, wound=0):
        return self.act(treatment.heal, self.victim.injuries[wound])

    def answer(self, value, dice=None):
        return self.act(answers.answer, self.victim.asked[0], value, dice=dice)

    @property
    def kinds(self):
        """Of the effects in force."""
        return [effect.does.kind for effect in self.victim.in_force(self.now)]

    @property
    def left(self):
        return self.victim.profile.left


@pytest.fixture(scope="session")
def patient():
    return Patient
