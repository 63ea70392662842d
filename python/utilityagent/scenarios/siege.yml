format: 1
description: Raiders come every noon, and zombies every night, some of whom break down doors. There are too few beds.
difficulty: hard
land: {hills: 2}
village: {houses: 4, farms: 1, lamps: 2}
creatures: {villager: 20, iron_golem: 1, cat: 2, cow: 4, sheep: 3}
pressure:
  zombies-per-night: 6
  # As many as in a patrol on Hard.
  raiders-per-day: 4
