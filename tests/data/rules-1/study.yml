format: 1
question: Does summoning help?
scenarios: [small.yml]
days: 2
seeds: 1
settings: {village.radius: 16, village.height: 8, guard.summons-per-day: 2}
conditions:
  greedy: {agent.planner: greedy}
