format: 1
description: Pools of lava and fires that never go out. A slip is rare, and often fatal.
difficulty: peaceful
land: {hills: 1}
village: {houses: 3, farms: 1}
creatures: {villager: 9, iron_golem: 1, cat: 1, cow: 2}
pressure:
  lava-pools: 2
  fires: 6
