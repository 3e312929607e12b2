"""What matters first about a victim: fate, what they can still do, and bleeding."""

from critcore.record import Json
from critcore.rules.resources import standard_effects

_FATES = {"alive": "Alive", "fleeing": "Fleeing", "dying": "Dying", "dead": "Dead"}
_ABILITIES = {
    "attack": {"yes": "Can attack", "limited": "Attack hindered", "no": "Cannot attack"},
    "parry": {"yes": "Can parry", "limited": "Parry hindered", "no": "Cannot parry"},
    "move": {"yes": "Can move", "limited": "Move hindered", "no": "Cannot move"},
}


def _state(ability: str, effects: list[Json], hands_out: dict[str, str]) -> str:
    if any(ability in effect.get("blocks", ()) for effect in effects):
        return "no"
    if ability != "move" and {"left", "right"} <= set(hands_out):
        return "no"
    lame = ability == "move" and _disabled(effects, "legs")
    return "limited" if lame or any(ability in effect.get("limits", ()) for effect in effects) else "yes"


def _disabled(effects: list[Json], limbs: str) -> dict[str, str]:
    """The useless part on each side."""
    parts = standard_effects()[limbs]
    return {one.get("side", "one"): one["part"] for one in effects if one.get("disables") and one.get("part") in parts}


def glance(fate: str, effects: list[Json], coming: list[Json] | None = None) -> Json:
    """The headline for some effects in force. `coming` are those in force next round, if that differs."""
    can: list[Json] = []
    bleeding = ""
    if fate != "dead":
        hands = _disabled(effects, "hands")
        for ability, labels in _ABILITIES.items():
            state = _state(ability, effects, hands)
            soon = state if coming is None else _state(ability, coming, _disabled(coming, "hands"))
            worse = list(labels).index(soon) > list(labels).index(state)
            text = f"{labels[soon]} next round" if worse else labels[state]
            can.append({"name": ability, "state": state, "next": soon, "text": text})
        for side, part in sorted(hands.items()):
            can.append(
                {"name": f"{side}-hand", "state": "no", "next": "no", "text": f"{side.capitalize()} {part} useless"}
            )
        bleeding = _bleeding([effect for effect in effects if effect.get("bleeds")])
    return {"fate": _FATES[fate], "can": can, "bleeding": bleeding}


def _bleeding(sources: list[Json]) -> str:
    if not sources:
        return ""
    amounts = [source.get("amount") for source in sources]
    flat = sum(amount for amount in amounts if isinstance(amount, int))
    rate = " + ".join([amount.upper() for amount in amounts if isinstance(amount, str)] + [str(flat)] * bool(flat))
    names = {source.get("name", "bleeding") for source in sources}
    name = names.pop().capitalize() if len(names) == 1 else "Bleeding"
    return f"{name}: {rate} a round" if rate else name
