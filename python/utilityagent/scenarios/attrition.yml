format: 1
description: No monsters and no hazards, but a few small injuries every day, which nothing prevents.
difficulty: peaceful
land: {hills: 2}
village: {houses: 3, farms: 1}
creatures: {villager: 9, iron_golem: 1, cat: 1, cow: 2}
pressure:
  injuries-per-day: 6
