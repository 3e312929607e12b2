"""The rows that are hardest to put into words, as a rulebook would print them. The facts are the rule texts'."""

from textwrap import dedent

import pytest

import critcore
from critcore.text.rules.outline import indented
from critcore.text.rules.row_words import row_outline

GROIN = """
    If you are male:
      Drop your weapons.
      You fall to your knees in shock for some seconds. Divide 100 by your Constitution to find how many.
      There is {} chance that you develop an infection.
      The injury destroys D100% of the reproductive organs.
      If that is over 60%, you are permanently sterile.
    If you are female:
      You are stunned for some seconds. Divide D2 × 100 by your Constitution to find how many.
      There is a {}% chance that you develop an infection.
      The injury destroys D100% of the reproductive organs.
      If that is over 75%, you are permanently sterile.
"""
SHATTERED = """
    Now
      Drop whatever is in your wounded hand.{ruling}
      Until treated, you can do nothing and bleed {bleed} a round.
    Treatment
      You need treatment, which is tested at −20.
      If the treatment fails by 30 or less, you will never again use your wounded {part}.
      If the treatment fails by more than 30, you lose your {part}.
      After either failure:
        Dexterity is permanently {dexterity}.
        Each future Dexterity advance gives +5 instead of +10.
        The game master may add penalties to manual skills.
    Lasting
      You cannot use your wounded {part} for D6+6 weeks. [Ruling 26]
"""
ROWS = {
    "wfrp1 blunt-leg 7": """
        Test half Initiative or fall. If you fall:
          For D4 rounds, you are on the ground and can only parry.
          Test Dexterity or drop what you hold.
        Movement and Initiative are halved until treated.
    """,
    "wfrp1 blunt-leg 11": """
        Now
          Until treated, you are unconscious and bleed D4 Wounds a round.
        Lasting
          You cannot use your wounded foot for D6+6 weeks.
          Unless a surgeon sets it, the bone has an even chance of knitting crooked. If it does:
            The foot and ankle fuse solid.
            Movement and Initiative are permanently cut by a quarter.
            Movement skills cost double experience, and so do advances in Movement and Initiative.
    """,
    "wfrp1 sharp-body 8": """
        For D4 rounds, you lie prone and can do nothing.
        Then test Initiative each round to start rising. \
On a pass, you are getting back up and can only parry for D4 rounds.
        Until treated:
          Movement, Strength, Toughness and Attacks are 1 lower, to a minimum of 1.
          All percentage characteristics are 10 lower.
          You lose all movement and agility skills.
    """,
    "wfrp1 blunt-arm 12": SHATTERED.format(ruling="", bleed="1 Wound", part="hand", dexterity="halved"),
    "wfrp1 blunt-arm 14": SHATTERED.format(ruling=" [Ruling 23]", bleed="D6 Wounds", part="arm", dexterity="cut by 60%")
    + "      Unless a surgeon sets it, testing at −20, the bone has an even chance of knitting crooked. "
    "If it does, you lose up to half of your Dexterity, as the game master decides.",
    "wfrp1 falling 11": """
        Now
          You are unconscious for D10 hours or until treated.
          You bleed D4 Wounds a round until treated.
          Roll D6 times on the Hit location table, rerolling repeats. \
For each, roll 2D4 on the matching Blunt weapons table.
          Once awake:
            Test Toughness or permanently lose 10 points from all percentage characteristics.
            For D6+6 weeks, you can only crawl, at a quarter of the cautious rate. [Ruling 21]
            Until treated, test Toughness each round or pass out again.
        Lasting
          Permanently lose 1 point of Toughness.
    """,
    "wfrp1 teeth-claws-leg 9": """
        Test Dexterity or drop what you hold.
        For D4 rounds, you are on the ground and can only parry.
        Then test Initiative each round to get up.
        Until you pass, you stay down and can only parry.
        Until treated, you bleed 1 Wound a round and roll further criticals on the sudden-death chart.
    """,
    "wfrp1 teeth-claws-leg 12": """
        Now
          Until treated:
            You lie prone and can do nothing.
            You bleed D4 Wounds a round.
            You roll further criticals on the sudden-death chart.
          You cannot stand until healed. [Ruling 20]
        Lasting
          You lose your lower leg.
          Movement and Initiative are permanently halved. [Ruling 29]
          Movement skills cost double experience, and so do advances in Movement and Initiative. [Ruling 29]
    """,
    "wfrp1 teeth-claws-body 8": """
        Until treated:
          Movement, Strength, Toughness and Attacks are 1 lower, to a minimum of 1.
          All percentage characteristics are 10 lower.
          Movement is then halved.
          You lose Acrobatics, Dance, Flee!, Scale Sheer Surface, Trick Riding and similar skills.
        Until treated, test Initiative each round while standing. \
On a failure, you lie prone and can only parry for D4 rounds.
    """,
    "wfrp1 sharp-head 7": "Until treated, take −10 to attacks and other tests that need sight.",
    "wfrp4 head 61": """
        Now
          Lose 3 Wounds.
        Lasting
          Permanently take −20 to hearing tests.
          But if the other ear is already deaf, you are permanently deaf.
          Only magic can mend this.
    """,
    "hero head 14": """
        If something is worn or carried there, the damage goes to your other weapon, clothing or gear, \
whose BODY counts as armour. The game master chooses which, or rolls.
        Otherwise, go to row 15 (Devastating blow).
    """,
    "torso cutter-piercer 1": """
        Until healed, your left or right lung is pierced, \
so Combat, Strength, Constitution, Dexterity and Vigor are halved. Roll for which side.
        You have 20 seconds of stamina left.
        After that, you are out of stamina for the rest of the fight. [Ruling 10]
    """,
    "wfrp1 falling 6": """
        Until treated, you move no faster than the cautious rate, and all percentage characteristics are halved.
        Take −10 to all physical rolls for 2D4 hours.
    """,
    "wfrp1 sharp-body 10": """
        Until treated, you are unconscious and bleed D4 Wounds a round.
        Once treated, you are totally incapacitated for at least 10 weeks.
        Permanently lose 1 point of Toughness.
    """,
    "wfrp1 fire 15": """
        You are dead.
        Everything within 3 yards takes a Strength 3 hit for D6+3 damage, less Toughness and armour.
    """,
    "two-step effect 2": """
        Take 3 extra damage.
        You take 1 point of damage a round until treated or healed.
    """,
    "torso cutter-piercer 86": """
        Now
          Take 20 times the damage to Body.
          You are stunned for some seconds. Divide 100 by your Constitution to find how many.
          You bleed from an artery until treated. [Ruling 12]
        Lasting
          For life, Constitution is halved, and you lose 1 point of Strength.
    """,
    "wfrp4 head 1": """
        Now
          Lose 1 Wound.
          Gain 1 Bleeding Condition.
        Lasting
          On recovery, the scar gives +1 SL on social tests where it impresses.
          A second such scar adds nothing.
    """,
    "wfrp4 head 97": """
        Now
          Lose 5 Wounds.
          Gain 4 Bleeding Conditions and 3 Stunned Conditions.
          Test Endurance at −30 or gain 1 Unconscious Condition.
        Lasting
          You suffer a Broken Bone (Major).
          Lose your tongue and D10 teeth: Amputation (Hard).
    """,
    "wfrp1 fire 6": """
        If you have no clothes or fur, you can do nothing for the next round.
        Otherwise:
          Until the flames are out:
            You count as prone, and can only roll about or leap into nearby water.
            You burn for D4 Wounds a round.
          The game master decides when the flames are out, and whether the fire catches attackers who come too near.
        If it was an explosion or lightning, you are deafened for D4 hours.
    """,
    "wfrp1 fire 13": """
        Now
          Until treated, you can do nothing and lose D4 Wounds a round to shock. \
Test Toughness twice each round: once to live, and once to stay awake.
          Test Cool.
            On a pass, gain half of D6+6 Insanity points.
            On a failure, gain D6+6 Insanity points.
        Lasting
          You need D4+4 weeks to recover.
          Permanently lose 2D10 points of Fellowship to the scars.
          The burns must be dressed.
          If the treatment fails, permanently lose as much Fellowship again.
          If it was an explosion or lightning, permanently take −20 to hearing tests.
          On recovery, all characteristics and maximum Wounds are permanently halved.
    """,
    "hero arm 4": """
        If any BODY got through:
          If the wound would otherwise have been normal, your arm is impaired until healed. [Ruling 9]
          If the wound would otherwise have been impairing, your arm is disabled until healed. [Ruling 9]
          If the wound would otherwise have been disabling:
            Your arm is disabled until healed. [Ruling 9]
            You suffer a compound fracture.
    """,
    "hero arm 16": """
        If the hand is hit, for life: [Ruling 9]
          You lose the use of 1 finger for every 3 BODY past defences, up to 5.
          That hand loses 1 point of Strength and Dexterity for every 3 BODY past defences, up to 5. \
Round to the nearest whole number.
        Otherwise, go to row 4 (Bone broken).
    """,
    "hero chest 3": """
        If any BODY got through:
          If the wound would otherwise have been normal, you are impaired until healed. [Ruling 9]
          If the wound would otherwise have been impairing, you are disabled until healed. [Ruling 9]
          If the wound would otherwise have been disabling:
            You are disabled until healed. [Ruling 9]
            You lose a vital organ.
    """,
    "two-step effect 6": """
        Test both Physical Resistance and Mental Resistance.
          If both fail, you die.
          If only Physical Resistance fails and a D100 then shows 51 or more, \
you lie prone and cannot move or fight until healed. [Ruling 5]
          If only Mental Resistance fails and a D100 then shows 51 or more, you lie in a coma until healed.
    """,
    "torso cutter-piercer 81": GROIN.format("an even", 60),
    "torso basher 76": GROIN.format("a 35%", 40),
    "wfrp4 head 100": """
        Your head lands D10 feet away in a random direction.
        You are dead.
    """,
}


@pytest.mark.parametrize("place", ROWS)
def test_a_hard_row(place):
    name, table, number = place.split()
    system = critcore.load_system(name)
    (row,) = system.table(table).rows_at(int(number))
    assert indented(row_outline(system, row)) == dedent(ROWS[place]).strip().splitlines()
