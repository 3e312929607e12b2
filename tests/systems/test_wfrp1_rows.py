"""What each of the 352 WFRP 1e rows does, as the rule text and the system's rulings give it.

A row is a list of facts separated by semicolons, in any order. A fact is an effect's kind, what it acts on, its
amount and its timing. "then" marks a phase that follows another, "TEST fail:" what a test's branch adds, and
"each-round", "on-end", "if-untreated", "if-unset" and "treatment fail" what is still to come. Notes are not compared.
"""

import re

import pytest

import critcore

DEAD = "death"
PARRY_1 = "parry-only 1 rounds"
PARRY_D4 = "parry-only d4 rounds"
IDLE_1 = "helpless 1 rounds"
IDLE_D4 = "helpless d4 rounds"
IDLE = "helpless until treated"
OUT = "unconscious until treated"
DOWN = "down until treated"
FLAT = f"prone until treated; {IDLE}"
BLEED_1, BLEED_D4, BLEED_D6 = (f"bleeding {rate} until treated" for rate in ("1", "d4", "d6"))
MINUS_10, MINUS_20 = "penalty 10 until treated", "penalty 20 until treated"
LODGED = "treatment fail: wounds d4"
HARD = "treatment -20"

HAND, ARM, LOWER_ARM = (f"drop; disabled {part} until treated" for part in ("hand", "arm", "lower arm"))
COSTLY = "lifelong permanent"  # Dearer or smaller advances, a fused joint or a crooked bone.
HALF_DEX = f"scale dex x0.5 permanent; {COSTLY}"
NO_ARM = f"lost arm permanent; scale dex x0.4 permanent; {COSTLY}"

GET_UP = "then down d4 rounds; then parry-only d4 rounds"
FLOORED = f"down d4 rounds; {PARRY_D4}"
SHIELD = "down d4 rounds; shield-only d4 rounds"
FUMBLE = "dex fail: drop-all"
DISARMED = "dex fail: disarmed until risen"
KNOCKED = f"{FLOORED}; {FUMBLE}; {DISARMED}"
TRIPPED = f"i fail: down d4 rounds; i fail: parry-only d4 rounds; i fail: {FUMBLE}; i fail: {DISARMED}"
LAME = "scale m,i x0.5 until treated"
LAME_D4 = "scale m,i x0.5 d4 rounds"
LAMED = f"scale m,i x0.5 permanent; {COSTLY}"
PAIN = "reduce small 1 floor 1 until treated; reduce percentage 10 until treated"
STAY_AWAKE = f"unsteady until treated; each-round: t fail: {OUT}; each-round: t fail: stop"
PINNED = "then down until passed; each-round: i pass: stop"
PROPPED = f"{FLOORED}; drop-all; disarmed d4 rounds; {BLEED_D4}; then down until healed"
GUTTED = f"{DOWN}; parry-only until treated; skills until treated; {STAY_AWAKE}"
LEGLESS = "down until healed"
COLLAPSED = "prone until treated"  # Nobody parries there.

EYE = f"lost eye permanent; {IDLE_1}; {MINUS_10}; skills permanent; reduce bs 20 floor 5 permanent"
BRAIN = "on-end: t fail: reduce percentage 10 permanent"
BAD_BRAIN = "on-end: t-20 fail: reduce percentage d3*10 permanent"
LUNG = f"{OUT}; {BLEED_D4}; helpless 10 weeks once treated; reduce t 1 permanent"
WAIST = "paralysed waist permanent"
DOOMED = "doomed until treated"


def each(prefix, facts):
    return "; ".join(f"{prefix}: {fact}" for fact in facts.split("; "))


def mending(weeks, stats="physical"):
    return "; ".join(f"{what} {weeks} weeks once treated" for what in ("slowed", f"scale {stats} x0.5", "skills"))


def fingers(dice):
    return f"drop; lost fingers {dice} permanent; reduce dex {dice}*5 permanent; {COSTLY}"


def broken(part, loss=COSTLY):
    return f"disabled {part} d6+6 weeks; {each('if-unset: 50%', loss)}"


def rows(base=None, **changes):
    """The sixteen rows of a table, or another table's with some replaced: r7 is row 7."""
    return (base or {}) | {int(name[1:]): facts for name, facts in changes.items()}


FATAL = rows(r14=DEAD, r15=DEAD, r16=DEAD)
FUSED = f"{COSTLY}; scale m,i x0.75 permanent; {COSTLY}"

SHARP_ARM = rows(
    FATAL,
    r1="drop",
    r2="drop",
    r3="drop; disabled hand 1 rounds",
    r4=f"drop; disabled hand d4 rounds; {MINUS_10}",
    r5=f"drop; disabled hand d6 rounds; {MINUS_20}",
    r6=f"drop; disabled hand d6 rounds; {MINUS_20}",
    r7=ARM,
    r8=ARM,
    r9=ARM,
    r10=ARM,
    r11=f"{fingers('d3')}; disabled hand until treated",
    r12=f"drop; lost hand permanent; {BLEED_D4}; {OUT}; {HALF_DEX}",
    r13=f"drop; lost lower arm permanent; {BLEED_D4}; {OUT}; {HALF_DEX}",
    r14=f"drop; {NO_ARM}; {BLEED_D6}; {OUT}",
    r16=f"thrown d3; {DEAD}",
)
SHARP_HEAD = rows(
    FATAL,
    r1=PARRY_1,
    r2=PARRY_1,
    r3=PARRY_D4,
    r4=IDLE_1,
    r5=IDLE_D4,
    r6=f"drop-all; prone 1 rounds; then {PARRY_D4}; then disarmed d4 rounds",
    r7=MINUS_10,
    r8=f"{PARRY_1}; penalty 10 until combat; lasting permanent",
    r9=EYE,
    r10="unconscious d4 hours until treated",
    r11=f"unconscious d10 hours until treated; {BRAIN}",
    r12=f"{COLLAPSED}; countdown d4 rounds until treated",
    r13=f"{COLLAPSED}; countdown d4 rounds until treated; {BAD_BRAIN}",
    r15=f"{DEAD}; ws fail: attacker helpless 1 rounds",
    r16=f"thrown 2d6; {DEAD}",
)
SHARP_BODY = rows(
    FATAL,
    r1=PARRY_1,
    r2=IDLE_1,
    r3=FLOORED,
    r4=f"drop-all; {SHIELD}",
    r5=f"thrown d3; prone d4 rounds; {GET_UP}",
    r6=f"{IDLE_1}; then {MINUS_10}",
    r7=PAIN,
    r8=f"{PAIN}; skills until treated; prone d4 rounds; then prone until passed; each-round: i pass: stop; "
    + each("each-round: i pass", FLOORED),
    r9=f"{OUT}; {BLEED_1}",
    r10=LUNG,
    r11=f"{GUTTED}; {mending('3d6')}",
    r12=f"{FLAT}; t fail: {WAIST}; {each('t pass', mending('3d6'))}",
    r13=f"{GUTTED}; {BLEED_D4}; {mending(10)}",
)
SHARP_LEG = rows(
    FATAL,
    r1=FUMBLE,
    r2=PARRY_1,
    r3=KNOCKED,
    r4=LAME_D4,
    r5=f"{LAME}; {TRIPPED}",
    r6=f"{LAME}; {TRIPPED}",
    r7=f"{LAME}; {KNOCKED}",
    r8=f"{KNOCKED}; {BLEED_1}",
    r9=f"{KNOCKED}; {BLEED_D4}",
    r10=f"{KNOCKED}; {BLEED_D4}; {DOWN}; skills until treated; {mending('3d6')}",
    r11=f"lost foot permanent; {OUT}; {BLEED_D4}; {LAMED}",
    r12=f"lost lower leg permanent; {COLLAPSED}; {LEGLESS}; {BLEED_D4}; {LAMED}",
    r13=f"lost leg permanent; {COLLAPSED}; {LEGLESS}; {BLEED_D6}; {LAMED}; skills permanent",
)

BLUNT_ARM = rows(
    SHARP_ARM,
    r3="drop; disabled lower arm 1 rounds",
    r5=f"drop; disabled arm d6 rounds; {MINUS_20}",
    r6=f"drop; disabled arm d6 rounds; {MINUS_20}",
    r9=f"drop; {broken('arm')}",
    r10=f"drop; {broken('arm')}",
    r11=f"drop; {broken('hand')}",
    r12=f"drop; {BLEED_1}; {IDLE}; disabled hand d6+6 weeks; {HARD}; "
    + each("treatment fail", f"lost hand permanent; {HALF_DEX}")
    + "; "
    + each("treatment fail-badly", f"lost hand permanent; {HALF_DEX}"),
    r13=f"drop; {BLEED_D4}; {IDLE}; {broken('lower arm -20')}; {HARD}; "
    + each("treatment fail", f"lost lower arm permanent; {HALF_DEX}"),
    r14=f"drop; {BLEED_D6}; {IDLE}; {broken('arm -20')}; {HARD}; "
    + each("treatment fail", NO_ARM)
    + "; "
    + each("treatment fail-badly", NO_ARM),
)
BLUNT_HEAD = rows(
    SHARP_HEAD, r7="penalty-all 10 until treated", r12=f"{OUT}; countdown d4 rounds until treated; {BRAIN}", r15=DEAD
)
BLUNT_LEG = rows(
    FATAL,
    r1=FUMBLE,
    r2=PARRY_1,
    r3=f"scale m,i x0.5 1 rounds; {PARRY_1}",
    r4=KNOCKED,
    r5=LAME_D4,
    r6=f"{LAME}; {TRIPPED}",
    r7=f"{LAME}; {TRIPPED}",
    r8=f"{LAME}; {TRIPPED}",
    r9=f"{KNOCKED}; {broken('leg')}",
    r10=f"{KNOCKED}; {BLEED_1}; {broken('leg')}",
    r11=f"{OUT}; {BLEED_D4}; {broken('foot', FUSED)}",
    r12=f"{COLLAPSED}; down d6+6 weeks; {BLEED_D4}; {broken('leg', FUSED)}",
    r13=f"{COLLAPSED}; down d6+6 weeks; {BLEED_D6}; {broken('leg', FUSED)}",
)

TEETH_ARM = rows(SHARP_ARM, r5=BLUNT_ARM[5], r6=BLUNT_ARM[6])
TEETH_HEAD = rows(SHARP_HEAD, r15=DEAD, r16=DEAD)
PELVIS = f"scale all x0.5 until treated; {BLEED_D4}; recovery 10 weeks; skills 10 weeks"
TEETH_BODY = rows(
    SHARP_BODY,
    r5=f"prone d4 rounds; {GET_UP}",
    r6=f"{IDLE_1}; {MINUS_10}",
    r8=f"{PAIN}; scale m x0.5 until treated; skills until treated; unsteady until treated; "
    + each("each-round: i fail", f"prone d4 rounds; {PARRY_D4}"),
    r11=f"{GUTTED}; {mending('3d6', 'all')}",
    r12=f"{FLAT}; t fail: {WAIST}; {each('t pass', mending('3d6', 'all'))}",
    r13=f"{DOWN}; parry-only until treated; {PELVIS}",
)
TEETH_LEG = rows(
    SHARP_LEG,
    r8=f"{KNOCKED}; {BLEED_1}; {DOOMED}",
    r9=f"{KNOCKED}; {PINNED}; {BLEED_1}; {DOOMED}",
    r10=f"{PROPPED}; {DOOMED}",
    r11=f"{SHARP_LEG[11]}; {DOOMED}",
    r12=f"lost lower leg permanent; {FLAT}; {LEGLESS}; {BLEED_D4}; {LAMED}; {DOOMED}",
    r13=f"{KNOCKED}; {PELVIS}; {DOOMED}",
    r14=f"lost leg permanent; {FLAT}; {LEGLESS}; {BLEED_D6}; {LAMED}; skills permanent; {DOOMED}",
)

ARROWS_ARM = rows(
    SHARP_ARM,
    r4=HAND,
    r5=HAND,
    r6="drop; disabled arm d6 rounds",
    r8=f"{ARM}; {LODGED}",
    r9=LOWER_ARM,
    r10=f"{ARM}; {LODGED}",
    r11=f"{fingers('d4')}; {BLEED_1}",
    r12=f"{FLAT}; {BLEED_D4}; {LODGED}",
    r13=f"{FLAT}; {BLEED_D4}",
    r14=f"{FLAT}; {BLEED_D6}; {LODGED}",
    r16=DEAD,
)
ARROWS_HEAD = rows(
    TEETH_HEAD,
    r6=f"prone 1 rounds; then {PARRY_D4}",
    r7="lost nose permanent; penalty-all 10 until treated; reduce fel 20 permanent",
    r8=f"{PARRY_1}; then {MINUS_10}",
    r10=f"{SHARP_HEAD[10]}; {LODGED}",
    r12=f"{COLLAPSED}; countdown d6 rounds until treated",
    r13=f"{COLLAPSED}; countdown d4 rounds until treated; {BRAIN}",
)
ARROWS_BODY = rows(
    SHARP_BODY,
    r4=SHIELD,
    r5=f"prone d4 rounds; {GET_UP}",
    r6=MINUS_10,
    r8=f"{PAIN}; scale m x0.5 until treated; {LODGED}",
    r9=f"{OUT}; {BLEED_1}; {LODGED}",
    r10=f"{LUNG}; {LODGED}",
    r11=f"{FLAT}; {BLEED_D4}; {STAY_AWAKE}; {LODGED}",
    r12=f"{FLAT}; t fail: {WAIST}; treatment fail: {WAIST}",
    r13=f"{OUT}; {BLEED_D4}; scale all x0.5 10 weeks; recovery 10 weeks; skills 10 weeks; treatment fail: {WAIST}",
)
ARROWS_LEG = rows(
    SHARP_LEG,
    r6=f"{LAME}; {TRIPPED}; {LODGED}",
    r7=f"{LAME}; {TRIPPED}; {LODGED}",
    r8=f"slowed until removed; {LODGED}",
    r9=f"{KNOCKED}; {BLEED_1}; {LODGED}",
    r10=f"{KNOCKED}; {PINNED}; {BLEED_1}; {LODGED}",
    r11=f"{PROPPED}; {LODGED}",
    r12=f"{DOWN}; parry-only until treated; {BLEED_D4}; {LODGED}",
    r13=f"{OUT}; {BLEED_D4}; {LODGED}",
    r14=f"{OUT}; {BLEED_D4}; {LODGED}",
)

NECK = "paralysed neck permanent"
FIREARMS_ARM = rows(ARROWS_ARM, r8=ARM, r12=f"drop; {OUT}; {BLEED_D4}", r14=f"{FLAT}; {BLEED_D4}")
FIREARMS_HEAD = rows(
    ARROWS_HEAD,
    r7=f"lost nose permanent; {MINUS_10}",
    r11=f"{SHARP_HEAD[11]}; treatment fail: {DEAD}",
    r12=f"{ARROWS_HEAD[12]}; on-end: t fail: {NECK}; treatment fail: {NECK}",
    r13=f"{SHARP_HEAD[12]}; on-end: t fail: reduce percentage 15 permanent; treatment fail: {DEAD}",
)
FIREARMS_BODY = rows(ARROWS_BODY, r4=f"drop-all; {SHIELD}", r6=f"{MINUS_10}; {LODGED}", r7=f"{PAIN}; {LODGED}")
FIREARMS_LEG = rows(
    ARROWS_LEG,
    r8=f"lost toes permanent; {TRIPPED}; {MINUS_10}",
    r9=f"{KNOCKED}; {BLEED_1}",
    r12=f"{DOWN}; parry-only until treated; {BLEED_D4}; treatment fail: penalty 10 permanent",
    r13=f"{OUT}; {BLEED_D4}; treatment fail: penalty 20 permanent",
    r14=f"{OUT}; {BLEED_D4}; treatment fail: wounds d6",
)

# The further criticals of falling, and the hearing loss of explosions, are in test_wfrp1.py.
RIBS = "slowed until treated; scale percentage x0.5 until treated; penalty 10 2d4 hours"
INSIDES = f"prone d4 rounds; penalty-all 20 until treated; {BLEED_1}"
CRAWL = "slowed d6+6 weeks"
CRAWLING = f"{CRAWL}; {STAY_AWAKE}"
STIRRING = f"on-end: {CRAWL}; {each('if-untreated', STAY_AWAKE)}"
ORDEAL = "scale whole x0.5 permanent once recovered; cl fail: insanity d6+6; cl pass: insanity half(d6+6)"
FALLING = rows(
    FATAL,
    r1=IDLE_1,
    r2=f"{IDLE_1} from now",
    r3=IDLE_D4,
    r4=f"{IDLE_D4}; penalty 10 2d6 minutes",
    r5=f"prone 1 rounds; {GET_UP}; penalty 10 d3 hours",
    r6=RIBS,
    r7=RIBS,
    r8=INSIDES,
    r9=f"{RIBS}; {INSIDES}",
    r10=f"{CRAWLING}; {BLEED_D4}; reduce t 1 permanent",
    r11=f"{SHARP_HEAD[11]}; {STIRRING}; {BLEED_D4}; reduce t 1 permanent",
    r12=f"{CRAWLING}; {BLEED_D6}; reduce t 2 permanent",
    r13=f"{CRAWLING}; {BLEED_D6}; reduce t 2 permanent; {ORDEAL}",
)
BURNS = "lasting; prone d4 rounds; penalty-all 20 until treated; treatment fail: reduce fel d6 permanent"
CHARRED = (
    f"{IDLE}; {STAY_AWAKE}; recovery d4+4 weeks; reduce fel 2d10 permanent; treatment fail: reduce fel scars permanent"
)
SHOCK = f"peril until treated; each-round: t fail: {DEAD}"
FIRE = rows(
    FATAL,
    r1=PARRY_1,
    r2=f"{IDLE_1} from now",
    r3=f"{IDLE_1} from now",
    r4=PARRY_D4,
    r5=f"thrown 2d6; prone 1 rounds; {GET_UP}",
    r6="bleeding d4 until put-out; prone until put-out",
    r7="penalty-all 10 until treated",
    r8=BURNS,
    r9=f"{CHARRED}; {BLEED_1}; cl fail: insanity 1",
    r10=f"{BURNS}; {BLEED_D4}; cl fail: insanity d3",
    r11=f"{BURNS}; {BLEED_D4}; {SHOCK}; cl fail: insanity d6",
    r12=f"{CHARRED}; {BLEED_D4}; {SHOCK}; on-end: cl fail: insanity 2d4",
    r13=f"{CHARRED}; {BLEED_D4}; {SHOCK}; {ORDEAL}",
    r14=f"thrown d3; {DEAD}",
    r15=f"{DEAD}; area blast d6+3",
)

TABLES = {
    "sharp-arm": SHARP_ARM,
    "sharp-head": SHARP_HEAD,
    "sharp-body": SHARP_BODY,
    "sharp-leg": SHARP_LEG,
    "blunt-arm": BLUNT_ARM,
    "blunt-head": BLUNT_HEAD,
    "blunt-body": SHARP_BODY,
    "blunt-leg": BLUNT_LEG,
    "teeth-claws-arm": TEETH_ARM,
    "teeth-claws-head": TEETH_HEAD,
    "teeth-claws-body": TEETH_BODY,
    "teeth-claws-leg": TEETH_LEG,
    "arrows-arm": ARROWS_ARM,
    "arrows-head": ARROWS_HEAD,
    "arrows-body": ARROWS_BODY,
    "arrows-leg": ARROWS_LEG,
    "firearms-arm": FIREARMS_ARM,
    "firearms-head": FIREARMS_HEAD,
    "firearms-body": FIREARMS_BODY,
    "firearms-leg": FIREARMS_LEG,
    "falling": FALLING,
    "fire": FIRE,
}

TESTS = ("t", "i", "dex", "cl", "ws")
WORDS_ONLY = {"note", "reminder"}
GROUPS = {
    "small": "m s t a",
    "percentage": "ws bs i dex ld int cl wp fel",
    "physical": "m ws bs s t i a dex",
    "all": "m ws bs s t i a dex ld int cl wp fel",
    "whole": "m ws bs s t wounds i a dex ld int cl wp fel",
}
# An amount is known by what it comes to with every die at its lowest, and at its highest.
SPANS = {
    (1, 3): "d3",
    (1, 4): "d4",
    (1, 6): "d6",
    (1, 10): "d10",
    (2, 8): "2d4",
    (2, 12): "2d6",
    (2, 20): "2d10",
    (3, 18): "3d6",
    (4, 6): "half(d6+6)",
    (4, 9): "d6+3",
    (5, 8): "d4+4",
    (5, 15): "d3*5",
    (5, 20): "d4*5",
    (7, 12): "d6+6",
}


def extreme(dice, *, high):
    count, sides, bonus = re.fullmatch(r"(\d*)d(\d+)([+-]\d+)?", dice).groups()
    return int(count or 1) * (int(sides) if high else 1) + int(bonus or 0)


def resolve(table, row, verdicts, *, high):
    """The row's outcome, with the tests decided and every other die at one end of its range."""
    inputs = {"table": table, "row": row, "cause": "fire", "naked": "no"}
    dice = {f"{test}-test": [verdicts.get(test, "pass")] * 9 for test in TESTS}
    while True:
        outcome = critcore.roll("wfrp1", inputs, dice, seed=1).to_dict()
        loose = [die for die in outcome["dice"] if isinstance(die["value"], int) and die["name"] != "location"]
        fixed = {die["key"]: extreme(die["dice"], high=high) for die in loose if die["key"] not in dice}
        if not fixed:
            return outcome
        dice |= fixed


def span(low, high):
    return str(low) if low == high else SPANS[low, high]


def fact(kind, effect, amount, length):
    """One applied effect, or one effect step that is still to come, in the tables' notation."""
    stats = effect.get("stats", "")
    if isinstance(stats, list):
        stats = next((name for name, group in GROUPS.items() if group.split() == stats), ",".join(stats))
    words = [
        "then" if effect.get("after") else "",
        effect.get("target", ""),
        kind,
        stats or (effect.get("part", "") if kind in {"disabled", "lost", "paralysed"} else ""),
        amount.replace(" ", ""),
        f"x{effect['times']}" if "times" in effect else "",
        f"floor {effect['floor']}" if "floor" in effect else "",
        str(effect.get("modifier") or ""),
        length,
        "from now" if kind == "helpless" and length.endswith("rounds") and effect.get("now") else "",
        f"until {effect['until']}" if "until" in effect else "",
        "permanent" if effect.get("permanent") or kind in {"lost", "lifelong"} else "",
        f"once {effect['starts']}" if "starts" in effect else "",
    ]
    return " ".join(filter(None, words))


def coming(steps, prefix):
    """The facts of steps that wait for a later round, a waking or a treatment."""
    for step in steps:
        if "test" in step:
            for verdict in ("pass", "fail"):
                test = f"{step['test']}{step.get('modifier') or ''}"
                yield from coming(step.get(verdict, []), f"{prefix}{test} {verdict}: ")
        elif "chance" in step:
            yield from coming(step["then"], f"{prefix}{step['chance']}%: ")
        elif "together" in step:
            timing = {key: value for key, value in step.items() if key != "together"}
            yield from coming([member | timing for member in step["together"]], prefix)
        elif "stop" in step:
            yield f"{prefix}stop"
        elif "note" not in step and step["effect"] not in WORDS_ONLY:
            yield prefix + fact(step["effect"], step, str(step.get("amount", "")), step.get("for", ""))
            for trigger in {"each-round"} & step.keys():
                yield from coming(step[trigger], f"{prefix}{trigger}: ")


def applied(table, row, verdicts):
    """The facts of the row itself, and the tests that it called for."""
    outcomes = [resolve(table, row, verdicts, high=high) for high in (False, True)]
    own = [[one for one in outcome["effects"] if outcome["rows"][one["row"]]["table"] == table] for outcome in outcomes]
    facts = []
    for low, high in zip(*own, strict=True):
        kind, lasts = low["kind"], low.get("lasts")
        length = f"{span(lasts['amount'], high['lasts']['amount'])} {lasts['unit']}" if lasts else ""
        if kind not in WORDS_ONLY and (kind != "treatment" or "modifier" in low):
            amount = span(low.get("amount", ""), high.get("amount", ""))
            facts.append(fact(kind, low | {"now": not low.get("waits")}, amount, length))
        for trigger, steps in low.get("later", {}).items():
            facts += coming(steps, f"treatment {trigger}: " if kind == "treatment" else f"{trigger}: ")
    asked = [die["name"].removesuffix("-test") for die in outcomes[0]["dice"] if die["name"].endswith("-test")]
    return facts, asked


def without(facts, others):
    left = list(facts)
    for one in others:
        if one in left:
            left.remove(one)
    return left


def facts_of(table, row):
    """Pass every test, then fail them one after another, and mark what each failure changes."""
    passed, asked = applied(table, row, {})
    facts, before, verdicts, prefix = list(passed), passed, {}, ""
    while waiting := [test for test in asked if test not in verdicts]:
        verdicts[waiting[0]] = "fail"
        failed, asked = applied(table, row, verdicts)
        if before == failed:
            continue  # The test belongs to a further critical.
        lost = without(before, failed)
        facts = without(facts, lost) + [f"{prefix}{waiting[0]} pass: {one}" for one in lost]
        prefix += f"{waiting[0]} fail: "
        facts += [prefix + one for one in without(failed, before)]
        before = failed
    return facts


def test_every_row_has_an_expectation():
    assert len(TABLES) == 22
    assert all(sorted(table) == list(range(1, 17)) for table in TABLES.values())


@pytest.mark.parametrize("row", range(1, 17))
@pytest.mark.parametrize("table", TABLES)
def test_row(table, row):
    expected = TABLES[table][row].split("; ")
    assert sorted(facts_of(table, row)) == sorted(expected)

    outcome = resolve(table, row, {}, high=False)
    kinds = {one.split()[0] for one in expected}
    assert outcome["fate"] == ("dead" if DEAD in kinds else "dying" if kinds & {"countdown", "peril"} else "alive")
    assert outcome["pending"] == []
    first = outcome["rows"][0]
    assert (first["table"], first["low"], first["high"]) == (table, row, row)
    assert first["title"]
    assert first["colour"]
