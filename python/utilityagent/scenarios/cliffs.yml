format: 1
description: The village stands at the top of a cliff, with open pits among its houses.
difficulty: peaceful
land: {hills: 3, cliff: 10}
village: {houses: 3, farms: 1}
creatures: {villager: 9, iron_golem: 1, sheep: 3}
pressure:
  drops: 3
