format: 1
description: Thirty villagers share six beds. Those with none pack into the two houses at night.
difficulty: easy
land: {hills: 2}
village: {houses: 2, farms: 1, lamps: 12, hurt: 4}
creatures: {villager: 6, iron_golem: 1, cat: 1}
pressure:
  newcomers: 24
