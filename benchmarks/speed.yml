# The experiment that experiment_speed.py times. The idle control comes on top of the three conditions.
scenarios: [plains]
seeds: 10
days: 30
conditions:
  greedy: {agent.planner: greedy}
  rules: {agent.planner: rules}
  random: {agent.planner: random}
