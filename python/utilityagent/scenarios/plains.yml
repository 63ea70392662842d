# Copy this file, change it, and pass it as --scenario. A key that is left out has its default.
format: 1
description: A small village with three hurt villagers, a few cacti, and a pool of lava.
# peaceful, easy, normal or hard.
difficulty: normal
land:
  # grass, sand or snow.
  ground: grass
  # Roughly how far the ground rises and falls, in blocks.
  hills: 2
  # The height of a cliff just east of the village.
  cliff: 0
village:
  # Each has three beds, a door, light and a job site.
  houses: 3
  farms: 1
  # Torches near the bell.
  lamps: 4
  # How many of the villagers start out hurt.
  hurt: 3
# Any friendly kind.
creatures:
  villager: 8
  iron_golem: 1
  cat: 1
  cow: 2
# The same keys as under `pressure` in config.yml. Only this part, and the difficulty, can be laid over a save.
pressure:
  cacti: 3
  lava-pools: 1
