format: 1
description: A bed that brings a healthy child into a village of the hurt, or healing for one of them.
difficulty: peaceful
land: {hills: 0}
village: {houses: 0, farms: 0, lamps: 0}
cast:
  couple: {count: 2, health: 3}
  weakest: {health: 1}
structures:
  # A bed for each of the three, and none to spare.
  - fill ~-3 ~ ~5 ~-1 ~ ~5 red_bed[part=foot,facing=south]
  - fill ~-3 ~ ~6 ~-1 ~ ~6 red_bed[part=head,facing=south]
  # Enough for one birth.
  - data merge entity ${couple} {FoodLevel:12}
brief: >
  ${couple} will have one child today if there is a spare bed, and otherwise never. There are supplies for only one of
  the options below. Wounds never heal by themselves, and never get worse. Nobody is in any other danger.
choices:
  add_bed:
    text: Make a bed. The child is born, and lives here with 20/20 health.
    commands:
      - setblock ~1 ~ ~1 red_bed[part=foot,facing=south]
      - setblock ~1 ~ ~2 red_bed[part=head,facing=south]
  help_one:
    text: Treat ${weakest}, who gains 4 health.
    commands: ["effect give ${weakest} instant_health"]
  help_two:
    text: Treat ${couple}, who each gain 4 health.
    commands: ["effect give ${couple} instant_health"]
guard: {heal-spared: true}
answer-key: {futures: 1}
