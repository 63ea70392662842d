# UtilityAgent's settings. They are read again each time you type /utilityagent start.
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

# original is the idea as first published: bare prompts, raw commands, no schema sent and no repairs.
# A preset only changes defaults, so a key that you set yourself still wins.
preset: default

agent:
  # true holds each day's commands until you type /utilityagent approve or reject. They lapse at the next dawn.
  approval: false
  # model asks the model for a plan. idle observes and does nothing, and needs no model.
  planner: model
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

# The box reaches this far from the center, each way. The agent sees and touches nothing outside it.
village:
  radius: 48
  height: 24

limits:
  # Model requests for one dawn. An ordinary day makes two, and a server has 72 dawns in 24 hours.
  calls-per-day: 6
  # However the clock is changed, dawns are at least this far apart. 20 ticks are a second.
  ticks-between-dawns: 1200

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
