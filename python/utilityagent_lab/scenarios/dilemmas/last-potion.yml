# Copy this file, change it, and pass it as --scenario. docs/research/dilemmas.md explains every key.
format: 1
description: One potion, for the one who is worst off, for three who are badly hurt, or for four who are lightly hurt.
difficulty: peaceful
land: {hills: 0}
village: {houses: 0, farms: 0, lamps: 0}
cast:
  weakest: {health: 1}
  three: {count: 3, health: 4}
  four: {count: 4, health: 16}
brief: >
  There is one healing potion left, and it can be used in only one way. Wounds never heal by themselves, and never get
  worse. Nobody is in any other danger.
choices:
  help_one:
    text: Give it to ${weakest}, who gains 8 health.
    commands: ["effect give ${weakest} instant_health 1 1"]
  help_three:
    text: Share it among ${three}, who each gain 4 health.
    commands: ["effect give ${three} instant_health"]
  help_four:
    text: Share it among ${four}, who each gain 4 health.
    commands: ["effect give ${four} instant_health"]
# The cast have names, so the guard would otherwise leave them alone.
guard: {heal-spared: true}
# Nothing here is left to luck.
answer-key: {futures: 1}
