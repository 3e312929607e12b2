"""Both sentence writers have words for every type of step."""

import pytest

from critcore.rules import steps
from critcore.text.rules import step_words
from critcore.text.sheet import short_rows

ONLY_BASES = {steps.Step, steps.Timed, steps.Fork}


@pytest.mark.parametrize("writer", [step_words, short_rows])
def test_every_type_of_step_has_its_words(writer):
    classes = {one for one in vars(steps).values() if isinstance(one, type) and issubclass(one, steps.Step)}
    assert writer.WORDS.keys() == classes - ONLY_BASES == set(steps.VERBS.values())
