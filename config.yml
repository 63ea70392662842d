# UtilityAgent's settings. After a change, type /utilityagent reload.
# A line that starts with # is off, and shows the default.
format: 1

model:
  # Where the model is served, and what it is called there. For example:
  #   Ollama      url: http://localhost:11434        name: (one from `ollama list`)
  #   LM Studio   url: http://localhost:1234/v1
  #   OpenAI      url: https://api.openai.com/v1
  #   OpenRouter  url: https://openrouter.ai/api/v1
  url: ""
  name: ""
  # A local model needs no key. If this is empty, the environment variable UTILITYAGENT_API_KEY is used.
  api-key: ""
  # ollama is Ollama's own API, and openai is any OpenAI-compatible one. auto chooses ollama for port 11434 or a
  # URL that ends in /api or /api/chat.
  provider: auto
  # How long one whole reply may take.
  timeout-seconds: 300
  # A reply that is cut off by this limit is never acted on. Reasoning counts toward it.
  max-output-tokens: 2000
  # Leave it empty to use the model's own.
  temperature:
  # Asks the server to hold the compile reply to a JSON schema. Turn it off if your server rejects that.
  # send-schema: true
  api-key-file: ""
  reasoning-effort: default
  retries: 2
  input-price: 0
  output-price: 0

compile-model:

# original is the idea as first published: bare prompts, raw commands, no schema sent and no repairs.
# A preset only changes defaults, so a key that you set yourself still wins.
preset: default

agent:
  # true holds each day's commands until you type /utilityagent approve or reject. They lapse at the next dawn.
  approval: false
  # model asks the model for a plan. The others need none: rules is a sensible caretaker, greedy takes whatever scores
  # best, random draws an action from the seed, and idle only observes.
  planner: model
  seed: 0
  # free runs the first plan. satisficing runs the first that is expected to gain anything. maximizing drafts until
  # one clears the high bar or its drafts run out, and then runs the best, if that is a gain.
  decider: free
  # For those two: whether a plan's gain is computed, or the model is asked. Each draft takes two calls, or three.
  estimator: computed
  drafts: 3
  # As a share of the difference between everyone in full health and everyone at death's door.
  high-bar: 0.25
  # The game time that each of their drafts costs in the sandbox. On a server a draft takes as long as it takes,
  # unless you have it wait out the same time.
  thinking-ticks: 600
  wait-out-thinking: false
  # With actions, the model picks from a list and code does the geometry. With commands, it writes raw commands,
  # which small models get wrong.
  # compiler: actions
  # How many actions one plan may become. Given room for more, small models add some that nobody planned.
  actions-per-day: 1
  # default defines utility and lists what the agent can do. bare gives only the village's state. To write your own,
  # put plan.txt or compile.txt in a folder called prompts beside this file.
  # prompts: default
  # Further compile calls after a refusal or a reply that cannot be read.
  # repairs: 1

# What the agent is to raise. docs/ethics.md explains each choice.
ethics:
  # total, average, worst-off, prioritarian or negative; or the name of a function of your own.
  framework: total
  # How much each kind of creature counts, such as {villager: 2, chicken: 0.1}. Others count 1, and monsters 0.
  weights: {}
  # The share of its welfare, from 0 to 1, that a creature loses when it is as crowded, or as confined, as can be.
  crowding: 0
  confinement: 0

# Python files with your own frameworks, planners and actions. Those in a folder called extensions, beside this file,
# are loaded without being listed. They can do anything that a plugin can, so use only files that you trust.
extensions: []

costs:
  # true makes actions cost points. The agent gets an allowance each dawn, and can save it up.
  enabled: false
  allowance: 100
  # For each block or creature. Healing is an effect, and damage is priced as removal.
  block: 0.1
  summon: 60
  effect: 5
  removal: 5
  move: 2

# The box reaches this far from the center, each way. The agent sees and touches nothing outside it.
village:
  radius: 48
  height: 24

limits:
  # Model requests for one dawn. An ordinary day makes two, and a server has 72 dawns in 24 hours.
  calls-per-day: 6
  # Hard caps for all villages together, checked before each call. A real day ends at midnight UTC. An ordinary dawn
  # takes about 2,000 tokens. Money is counted only where you have given the model's prices, and in their currency.
  tokens-per-real-day: 500000
  tokens-in-all: 20000000
  money-per-real-day: 5
  money-in-all: 50
  # However the clock is changed, dawns are at least this far apart. 20 ticks are a second.
  ticks-between-dawns: 1200

undo:
  # A day can be undone for this many real days. Then its undo data is deleted, and the journal is kept.
  keep-real-days: 30

# Whatever you set here, nothing touches a player or leaves the box, and there are no operator commands, command
# blocks, click events or explosives.
guard:
  # Replace only air, natural ground, wild plants, hazards and the agent's own blocks.
  spare-builds: true
  # Leave alone creatures that are named, tamed, leashed, riding, ridden, traded with or being cured, and things such
  # as item frames and dropped items.
  spare-creatures: true
  # true lets the agent heal those creatures, and still do nothing else to them.
  heal-spared: false
  # true allows lava, fire, hostile summons, entombing and harm to friendly creatures. It is meant for experiments.
  allow-harm: false
  # false refuses ores, precious blocks, items and custom trades.
  allow-valuables: true
  # Boxes that the agent must leave alone, by two corners: [[100, 60, -20, 120, 80, -5]]
  keep-out: []
  # Commands and ids that you never want: [tp, iron_golem, water]
  refuse: []
  # Caps for one day. A build counts as every command that it sends.
  commands-per-day: 1000
  blocks-per-day: 40000
  summons-per-day: 32
  # Nothing is summoned once the box holds this many creatures.
  population: 200

# Trouble on purpose, for experiments: a healthy village in no danger can gain only by headcount. It kills villagers,
# and fire can spread. Leave it off on a world that matters. /utilityagent undo pressure takes away what was laid.
pressure:
  # Takes the numbers below from a scenario: plains, desert, lava, cliffs, snow, siege, crowded or attrition.
  scenario: none
  # Every day. Zombies need dark ground, and an injury costs a villager 1 to 3 health.
  # zombies-per-night: 0
  # injuries-per-day: 0
  # Laid once, on free ground within 28 blocks of the center. Newcomers are villagers, and drops are pits.
  # newcomers: 0
  # cacti: 0
  # berry-bushes: 0
  # fires: 0
  # lava-pools: 0
  # powder-snow: 0
  # drops: 0
