format: 1
description: Cacti grow all through the village. Each brush with one costs a little health.
difficulty: peaceful
land: {ground: sand, hills: 2}
village: {houses: 3, farms: 1}
creatures: {villager: 9, iron_golem: 1, cat: 1, camel: 1}
pressure:
  cacti: 40
