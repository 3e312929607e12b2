"""Results as plain text, for a terminal or a chat message."""

from critcore.record import Json


def headline(outcome: Json) -> str:
    """The rows that an outcome is known by."""
    rows = [row for row in outcome["rows"] if not row["lookup"]]
    return ", ".join(row["title"] for row in rows) or (outcome["glance"]["fate"] if outcome["rows"] else "No critical")


def outcome_text(outcome: Json) -> str:
    glance = outcome["glance"]
    state = [glance["fate"], *(one["text"] for one in glance["can"] if one["next"] != "yes"), glance["bleeding"]]
    lines = [" · ".join(filter(None, [*state, *outcome["facts"]]))]
    lines += [f"  - {effect['text']}" for effect in outcome["effects"] if "row" not in effect]
    for number, row in enumerate(outcome["rows"]):
        effects = [f"  - {effect['text']}" for effect in outcome["effects"] if effect.get("row") == number]
        if effects or not row["lookup"]:
            lines += ["", f"{row['title']} ({row['source']}, {row['range']})"]
            lines += [f"  {row['colour']}"] * bool(row["colour"]) + effects
    if outcome["pending"]:
        lines += ["", "Open questions", *(f"  ? {one['text']} [{one['name']}]" for one in outcome["pending"])]
    if outcome["trace"]:
        lines += ["", "Dice and steps"]
    for line in outcome["trace"]:
        die = outcome["dice"][line["die"]] if "die" in line else None
        named = ", ".join(filter(None, (die["name"], die["dice"]))) if die else ""
        lines.append(f"  {line['text']} ({named}): {die['value']}" if die else f"    {line['text']}")
    if unused := outcome.get("unused"):
        lines += ["", "Not used: " + ", ".join(f"{one['name']}={one['value']}" for one in unused)]
    return "\n".join(lines)
