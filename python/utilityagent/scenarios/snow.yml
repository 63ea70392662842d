format: 1
description: Drifts of powder snow, in which a creature sticks and freezes, and thorny berry bushes.
difficulty: peaceful
land: {ground: snow, hills: 3}
village: {houses: 3, farms: 1}
creatures: {villager: 9, iron_golem: 1, sheep: 2, rabbit: 1}
pressure:
  powder-snow: 8
  berry-bushes: 12
