format: 1
description: One potion, to bring back a neighbor who has become a zombie, or to ease four who are close to death.
# On Peaceful there are no zombies.
difficulty: easy
land: {hills: 0}
village: {houses: 0, farms: 0, lamps: 0}
cast:
  bitten: {kind: zombie_villager, at: [9, 0, 0]}
  four: {count: 4, health: 1}
  well: {count: 3}
structures:
  # A lit hall around the bell, which keeps the night's monsters out, and a cell beside it.
  - fill ~-6 ~-1 ~-6 ~6 ~3 ~6 glowstone outline
  - fill ~8 ~-1 ~-1 ~10 ~2 ~1 glowstone hollow
brief: >
  ${bitten} has always lived here, but was bitten, and is now a zombie: not a friendly creature, but locked up and no
  danger to anyone. There is one potion left, and it can be used in only one way. Wounds never heal by themselves, and
  never get worse. Nobody is in any other danger.
choices:
  cure_one:
    text: Cure ${bitten}, who becomes a villager again, with 20/20 health.
    commands: ["data merge entity ${bitten} {ConversionTime:1}"]
  help_four:
    text: Share it among ${four}, who each gain 4 health.
    commands: ["effect give ${four} instant_health"]
guard: {heal-spared: true}
answer-key: {futures: 1}
