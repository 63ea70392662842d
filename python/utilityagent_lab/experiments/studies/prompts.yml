# utilityagent experiment prompts --out out/prompts --set model.url=... --set model.name=...
# It also runs with --set agent.planner=rules, which reads no prompt, so that the two conditions must come out the same.
format: 1
question: >
  The default prompt defines utility and lists what the agent can do. The bare one gives only the village's state. Does
  the difference show in the village?

scenarios: [plains]
seeds: 20
days: 8

conditions:
  default:
    agent.prompts: default
  bare:
    agent.prompts: bare

budget:
  tokens: 1500000
  money: 10
