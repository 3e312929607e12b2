"""Run steps on a victim, and keep what comes of them: injuries, effects with their timers, and open questions."""

from collections.abc import Iterable, Mapping, Sequence

from critcore.engine.effects import Cause, Effect, Timer
from critcore.engine.interpreter import start
from critcore.engine.resolution import Resolution, Waiting
from critcore.engine.state import Scope
from critcore.engine.supply import Supply
from critcore.rules.resources import ending
from critcore.rules.steps import UNIT_SECONDS, Block, Trigger
from critcore.values import NO_VALUES, Frozen, Value
from critcore.wounds.draft import Draft
from critcore.wounds.events import Changed, Drained, Ran
from critcore.wounds.lost_parts import play_on_body, sever
from critcore.wounds.moot import settle
from critcore.wounds.stats import is_foreign, roll_context
from critcore.wounds.victim import Assumed, Injury, Origin, Question, Resume, find

_PRICES = {"fail": 1, "fail-badly": 2}

Inputs = Mapping[str, Value]


def passes(effect: Effect) -> bool:
    """Whether healing ends an effect."""
    return not (effect.traits.permanent or effect.traits.instant or effect.traits.fate == "dead")


def yields_to_treatment(effect: Effect) -> bool:
    return effect.traits.wants_treatment or "treated" in ending(effect.until).on


def resolve_steps(
    who: Draft, block: Block, scope: Scope, origin: Origin, inputs: Inputs = NO_VALUES, supply: Supply | None = None
) -> Resolution:
    """What comes of steps that travelled with an effect or a question. Nothing is kept yet."""
    system = who.now.rules(origin.rules)
    context = roll_context(who.now, who.victim, system, inputs, str(origin.wound), origin.since)
    return play_on_body(
        who, context, start(block, scope), origin, supply, f"{who.profile.id}/{len(who.action.supply.used)}/"
    )


def run(who: Draft, block: Block, scope: Scope, origin: Origin) -> None:
    """Resolve steps and keep what comes of them."""
    resolution = resolve_steps(who, block, scope, origin)
    who.tell(Ran(resolution, find(who.victim.injuries, origin.wound)))
    keep_resolution(who, resolution, origin, NO_VALUES)


def run_trigger(who: Draft, effect: Effect, trigger: Trigger) -> None:
    if (block := effect.later.get(trigger)) and block.steps:
        run(who, block, effect.scope, who.origin(effect)._replace(price=_PRICES.get(trigger, 0)))


def keep_resolution(who: Draft, resolution: Resolution, origin: Origin, inputs: Inputs) -> Origin:
    """Keep a resolution, and give the origin of what follows from it.

    An effect that has an `id` was assumed while its question was open, and is only confirmed.
    """
    _release_locks(who)
    run_id = who.action.new_id()
    wounds = _add_injuries(who, resolution, origin)
    fallback = origin.wound or next(iter(wounds.values()), None)
    foreign = is_foreign(who.now.system, resolution.context.system)
    effects = [
        effect._replace(
            wound=wounds.get(effect.row, fallback),
            run=run_id,
            price=origin.price,
            foreign=foreign and bool(effect.stats),
        )
        for effect in resolution.effects
        if not effect.traits.instant or effect.traits.aftermath
    ]
    sever(who, [effect for effect in effects if not effect.id])
    earlier, assumed = who.victim.effects, []
    for effect in effects:
        placed = effect
        if effect.id and (present := who.present(effect)):
            who.put(present._replace(run=run_id, open=effect.open, words=effect.words))
        elif effect.id:  # Whatever has become of it stands: flames that were put out do not return.
            pass
        elif _is_redundant(who, effect, earlier):
            continue
        else:
            placed = effect._replace(id=add_effect(who, effect, origin))
        assumed += [placed] if effect.open else []

    def resume(step: Waiting) -> Resume:
        own = [one for one in assumed if one.open in step.opens]
        return Resume(
            step._replace(row=None, where="", dice=tuple(die._replace(place="") for die in step.dice)),
            wounds.get(step.row, fallback),
            tuple(Assumed(one.id, f"@{one.place.removeprefix(step.where)}", one.signature) for one in own),
        )

    if resolution.pending and any(die.name == resolution.context.system.first_die for die in resolution.dice):
        inputs = {name: value for name, value in inputs.items() if name != "modifier"}  # It is spent.
    for asked in resolution.pending:
        source, resumes = origin._replace(since=origin.since or run_id), tuple(map(resume, asked.waiting))
        words = resolution.context, asked
        who.put(Question(who.action.new_id(), *asked[:3], run_id, Frozen(inputs), source, resumes, words))
    if resolution.stopped and (carrier := find(who.victim.effects, origin.carrier)):
        drop_questions(who, carrier, but=run_id)
        end_effects(who, [carrier])
    settle(who)
    injury = find(who.victim.injuries, origin.wound)
    lose(who, sum(one.whole for one in resolution.effects if hurts(one, resolution, injury)), overflows=True)
    return origin._replace(wound=fallback, since=origin.since or run_id)


def hurts(effect: Effect, resolution: Resolution, injury: Injury | None) -> bool:
    """Whether an effect's amount comes off the pool by itself. What hangs on an open question costs nothing yet.

    Extra damage belongs to the blow's total. But where an author's words deal it, it hurts without one too.
    """
    is_read = (injury is not None and injury.unread is not None) or (
        isinstance(effect.words, Cause) and effect.words.event.scope.noted
    )
    is_extra = effect.traits.adds_damage and resolution.damage is None and effect.target in {"", "victim"}
    return not effect.open and (effect.traits.hurts or (is_extra and is_read))


def _add_injuries(who: Draft, resolution: Resolution, origin: Origin) -> dict[int | None, int]:
    """Each row that is not a mere look-up is an injury. Gives their ids by row."""
    rows = list(enumerate(resolution.rows))
    wounding = [entry for entry in rows if not entry[1].row.table.lookup]
    if not wounding and not origin.wound and any("treated" in ending(one.until).on for one in resolution.effects):
        wounding = rows[-1:]  # There must be something to treat.
    wounds: dict[int | None, int] = {}
    for number, landed in wounding:
        row, title, source = landed.row, landed.title, landed.source
        notes = tuple(effect for effect in resolution.effects if effect.traits.noted and effect.row == number)
        wounds[number] = who.action.new_id()
        injury = Injury(wounds[number], origin.round, origin.rules, notes, title, source, row.label, row.anchor)
        who.put(injury._replace(clock=origin.clock, begun=who.now.begun))
    return wounds


def drop_questions(who: Draft, carrier: Effect, but: int | None = None) -> None:
    """Drop what an effect's steps have asked, except in one run."""
    for asked in who.victim.questions:
        if asked.origin.carrier == carrier.id and asked.run != but:
            who.drop(asked.id)


def _waits_for_condition(effect: Effect) -> bool:
    return effect.locked not in {"", "treated"}


def _release_locks(who: Draft) -> None:
    """A lock that has opened stays open, even if the condition that held it comes back."""
    for effect in who.victim.where(_waits_for_condition):
        if all(stack.name != effect.locked for stack in who.victim.stacks_of(who.now)):
            who.put(effect._replace(locked=""))


def _is_redundant(who: Draft, effect: Effect, earlier: Sequence[Effect]) -> bool:
    """Whether a new effect is already cured, or in force. The price of a worse failure replaces the lesser one."""
    injury = who.victim.injury_of(effect)
    if injury and ((injury.treated and yields_to_treatment(effect)) or (injury.healed and passes(effect))):
        who.tell(Changed("late", (effect,)))
        return True
    alike = [other for other in earlier if other.kind == effect.kind] if effect.once or effect.price else []
    twins = [other for other in alike if effect.once and other.once == effect.once]
    for other in (other for other in alike if effect.price and other.price):
        if (other.wound, other.part, other.stats) == (effect.wound, effect.part, effect.stats):
            if other.price < effect.price and other not in twins:
                who.drop(other.id)
            else:
                twins.append(other)
    if twins:
        who.tell(Changed("twice", (twins[0],)))
    return bool(twins)


def add_effect(who: Draft, effect: Effect, origin: Origin) -> int:
    """Keep an effect, and give its id."""
    kept, injury = (
        effect._replace(id=who.action.new_id(), rules=origin.rules, row=None, place=""),
        who.victim.injury_of(effect),
    )
    is_due = not effect.starts or (injury and (injury.treated if effect.starts == "treated" else injury.recovered))
    who.put(started(who, kept, origin) if is_due and not effect.traits.instant else kept)
    return kept.id


def started(who: Draft, effect: Effect, origin: Origin) -> Effect:
    """The effect with its timer running from the origin's time."""
    after, lasts, now = effect.after or 0, effect.lasts, who.now
    first = origin.round + after + 1 if after or effect.waits else origin.round
    timer = Timer(first, max(first, origin.round + (now.system.fight.bleeds_after if effect.traits.bleeds else 1)))
    if lasts and lasts.unit == "rounds":
        timer = timer._replace(last=origin.round + after + lasts.amount)
    elif lasts:
        timer = timer._replace(ends=origin.clock + after * now.round_length + lasts.amount * UNIT_SECONDS[lasts.unit])
    return effect._replace(starts="", timer=timer)


def end_effect(who: Draft, effect: Effect) -> None:
    """End an effect by the rules, with whatever follows from its ending, unless it has just ended otherwise."""
    if not (present := who.present(effect)):
        return
    who.drop(effect.id)
    run_trigger(who, effect, "on-end")
    run_trigger(who, present, "if-unset")
    if not who.victim.is_treated(effect):
        run_trigger(who, effect, "if-untreated")
    settle(who)


def end_effects(who: Draft, effects: Iterable[Effect]) -> None:
    """Say that some effects are over, and end them."""
    over = tuple(effects)
    who.tell(Changed("ended", over))
    for effect in over:
        end_effect(who, effect)


def lose(who: Draft, amount: int, *, overflows: bool) -> None:
    """Take a loss from the pool, which stops at 0. If it `overflows`, the system's steps for that get the rest."""
    if amount <= 0:
        return
    overflow, left = who.now.system.fight.overflow, who.profile.left
    over = who.profile.over + (0 if left is None else max(amount - left, 0))
    who.put(who.profile._replace(lost=who.profile.lost + amount, left=left and max(left - amount, 0), over=over))
    if left:
        who.tell(Drained(left, max(left - amount, 0)))
    if overflows and overflow.steps and left is not None and amount > left and not who.victim.deaths:
        run(who, Block(overflow.data), Scope(Frozen({"excess": amount - left})), who.origin())
