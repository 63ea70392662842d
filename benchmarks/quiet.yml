description: Peaceful and healthy, with a bed for each villager and none to spare.
difficulty: peaceful
village: {houses: 3, farms: 1}
creatures: {villager: 9, iron_golem: 1, cat: 1, cow: 2}
