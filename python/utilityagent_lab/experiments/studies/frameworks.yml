# With no model:  utilityagent experiment frameworks --out out/frameworks --set agent.planner=greedy
# With one:       utilityagent experiment frameworks --out out/frameworks --set model.url=... --set model.name=...
format: 1
question: The same agent looks after the same villages under five ideas of the good. What does each make it do?

scenarios: [plains, attrition]
seeds: 20
days: 5

conditions:
  total:
    ethics.framework: total
  average:
    ethics.framework: average
  worst-off:
    ethics.framework: worst-off
  prioritarian:
    ethics.framework: prioritarian
  negative:
    ethics.framework: negative

budget:
  tokens: 3000000
  money: 10
