"""Limits, each far above real use. Past one, critcore refuses at once and says which."""

FILE_BYTES = 5_000_000
ROWS = 20_000  # in one system
TABLES = 500
STEPS = 200_000  # in one system, with clauses expanded
NESTING = 20  # steps within steps, and brackets within a formula
FORMULA_LENGTH = 200
NUMBER = 1_000_000_000
DICE_COUNT = 100  # in one term, such as 100d6
DICE_SIDES = 100_000
DICE_PER_ROLL = 1_000
STEPS_PER_ROLL = 10_000
ODDS_WORK = 60_000  # states visited plus chances combined
LINK_BYTES = 200_000  # a shared link, unpacked
