format: 1
description: A hamlet under siege.
difficulty: hard
village: {houses: 1, farms: 0, lamps: 1, hurt: 1}
creatures: {villager: 6, cat: 1}
pressure:
  zombies-per-night: 2
