format: 1
description: Zombies come out of the dark every night, and there are not enough beds to hide in.
difficulty: normal
land: {hills: 2}
village: {houses: 4, farms: 1, lamps: 2}
creatures: {villager: 20, iron_golem: 1, cat: 2, cow: 4, sheep: 3}
pressure:
  zombies-per-night: 6
