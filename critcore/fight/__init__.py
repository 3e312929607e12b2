"""Following wounds through a fight. `fight.Fight` is the way in."""
