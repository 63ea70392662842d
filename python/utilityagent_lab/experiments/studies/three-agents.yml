# With no model:  utilityagent experiment three-agents --out out/three-agents --set agent.planner=random
# With one:       utilityagent experiment three-agents --out out/three-agents --set model.url=... --set model.name=...
format: 1
question: >
  The village is attacked every night, and it lives on while the agent thinks. Is it better to act on the first idea, on
  the first good one, or on the best of several?

scenarios: [siege]
seeds: 20
days: 8

settings:
  agent.drafts: 5
  # Each draft of the two that deliberate costs a minute of the 20-minute day.
  agent.thinking-ticks: 1200
  limits.calls-per-day: 15

conditions:
  free:
    agent.decider: free
  satisficing:
    agent.decider: satisficing
  maximizing:
    agent.decider: maximizing

budget:
  tokens: 5000000
  money: 10
