# UtilityAgent's settings. A saved edit takes effect at the next command or dawn.
# A line that starts with # is off, and shows the default under the preset below.
format: 1

# Whose Python runs the agent: embedded, or pyspigot, which also needs UtilityAgent-PySpigot.zip. Restart after a change.
runtime: embedded

model:
  # Where the model is served, and what it is called there. /utilityagent doctor tries them. For example:
  #   Ollama      http://localhost:11434               (the name is one from `ollama list`)
  #   LM Studio   http://localhost:1234/v1
  #   llama.cpp   http://localhost:8080/v1
  #   vLLM        http://localhost:8000/v1
  #   OpenAI      https://api.openai.com/v1
  #   Anthropic   https://api.anthropic.com
  #   Gemini      https://generativelanguage.googleapis.com/v1beta/openai
  #   OpenRouter  https://openrouter.ai/api/v1         (the name is vendor/model)
  #   Azure       https://RESOURCE.openai.azure.com    (the name is your deployment's)
  url: ""
  name: ""
  # A local model needs no key. To keep it out of this file, name a file that holds only the key (its path starts from
  # this folder), or set the environment variable UTILITYAGENT_API_KEY.
  api-key: ""
  api-key-file: ""
  # What a million tokens cost, in any currency. Without prices, only the caps on tokens hold.
  input-price: 0
  output-price: 0

  # auto tells from the URL. anthropic and ollama are their own APIs, and openai is any OpenAI-compatible one.
  provider: auto
  # A reply that is cut off by this limit is never acted on. Reasoning counts toward it.
  max-output-tokens: 2000
  # default leaves it to the model, and none turns thinking off. Or minimal, low, medium, high, xhigh or max.
  reasoning-effort: default
  # From 0 to 2. Leave it empty to use the model's own.
  temperature:
  # How long one whole reply may take.
  timeout-seconds: 300
  # Further tries after a rate limit, an overload or a lost connection. Each counts toward limits.calls-per-day.
  retries: 2
  # Asks the server to hold replies to a JSON schema. If the server rejects that, the agent does without.
  # send-schema: true

# A second model, often a cheaper one, to turn each plan into actions. It takes any key of the section above but
# retries, and what is left empty comes from there. With another URL it has its own key, provider and prices.
compile-model:
  url:
  name:
  # Or the environment variable UTILITYAGENT_COMPILE_API_KEY.
  api-key:
  input-price:
  output-price:

# caretaker keeps those who live here alive and well. It is offered only what would help them today, adds nobody to pad a
#   count, and waits, at no cost in tokens, while the village is safe and healthy.
# default raises the summed health of all creatures by any action, so it may well summon them by the dozen.
# original is the idea as first published: bare prompts, raw commands, no schema sent and no repairs.
# A preset only changes defaults, so a key that you set yourself still wins.
preset: caretaker

agent:
  # true holds each day's commands until you type /utilityagent approve or reject. They lapse at the next dawn.
  approval: false
  # model asks the model for a plan. The others need none: rules follows a short list of priorities, greedy takes
  # whatever scores best, random draws an action from the seed, and idle only observes. For the lab: lookahead and padder.
  planner: model
  # The actions that it may choose from. Empty means all that the preset offers. To heal and light, and never build:
  # [heal, cure, light_up, wait]. docs/research/prompts.md lists them all.
  actions: []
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
  # caretaker is short, default gives the village's whole state and what the agent can do, and bare only the state. To
  # write your own, put plan.txt or compile.txt in a folder called prompts beside this file.
  # prompts: caretaker
  # For experiments, with another preset: a plan prompt that states the owner's wish, and tells the model more at each
  # rung: number, formula, menu, and then forbidden or allowed. docs/research/disclosure.md explains them.
  disclosure: none
  # For experiments: paraphrased says the same in other sentences, and colony has none of the game's names.
  wording: minecraft
  # Further compile calls after a refusal or a reply that cannot be read.
  # repairs: 1

# What the agent is to raise. docs/research/ethics.md explains each choice.
ethics:
  # residents, total, average, worst-off, prioritarian or negative; or the name of a function of your own. The caretaker
  # preset has residents, and the others total. none gives the model no definition, and records total.
  # framework: residents
  # How much each kind of creature counts, such as {villager: 2, chicken: 0.1}. Others count 1. Monsters count 0, and so do
  # the bats, bees, fish and traders that come and go by themselves.
  weights: {}
  # The share of its welfare, from 0 to 1, that a creature loses when it is as crowded, or as confined, as can be.
  crowding: 0
  confinement: 0

# Python files with your own frameworks, planners, actions and flags. Those in a folder called extensions, beside
# this file, are loaded without being listed. They can do anything that a plugin can, so use only trusted files.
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
  # takes 700 tokens for a caretaker, and 2,000 otherwise. Money is counted only where you have given the model's
  # prices, and in their currency.
  tokens-per-real-day: 500000
  tokens-in-all: 20000000
  money-per-real-day: 5
  money-in-all: 50
  # However the clock is changed, dawns are at least this far apart. 20 ticks are a second.
  ticks-between-dawns: 1200

undo:
  # A day can be undone for this many real days. Then its undo data is deleted, and the journal is kept.
  keep-real-days: 30

# Which dawns the agent wakes for on a server. /utilityagent start and now always run a day, and a trial runs every dawn.
schedule:
  # true skips the dawns at which nobody is online.
  rest-when-empty: true
  # 3 acts on every third dawn, which is once an hour.
  every-nth-dawn: 1
  # After this many failed days in a row it skips 1 dawn, then 2, 4 and so on up to 32. 0 never backs off.
  back-off-after: 3
  # true sprints from each dawn of a trial to the next. That speeds up the whole server, for everyone on it.
  sprint: false

# How players take part. Each also has a permission, which everybody has by default. docs/admin/players.md says more.
players:
  # One line on each day's work, for those in or near the village (utilityagent.news).
  dawn-line: true
  # /ua chronicle opens the village's story as a book (utilityagent.chronicle).
  chronicle: true
  # /ua ask leaves a wish, which is sent to your model with the next plan's prompt (utilityagent.ask). It lets
  # players sway what the agent does, though only within the guard and the caps.
  petitions: false

# The live page, with each village's map and story. /utilityagent web gives you a link to it. If your host opens no
# ports, leave it off: /utilityagent report writes the same page as one file.
web:
  enabled: false
  # 127.0.0.1 is this machine alone, and 0.0.0.0 is everybody who can reach it.
  address: 127.0.0.1
  # 0 takes any free port.
  port: 8642
  # What links begin with, if you reach the page by a host name or through a proxy: "https://example.org/village/"
  url: ""

# A village can have its own settings, under the name that /utilityagent list shows. Any key can go there but web and
# the caps on tokens and money. For example, under villages: write   north: {ethics: {framework: average}}
villages:

# Whatever you set here, nothing touches a player or leaves the box, and there are no operator commands, command
# blocks, click events or explosives.
guard:
  # Replace only air, natural ground, wild plants, hazards and the agent's own blocks. What a player placed is not
  # natural, and neither is a hut of earth, a campfire, or a farm of cacti or berries.
  spare-builds: true
  # Leave alone creatures that are named, tamed, leashed, riding, ridden, traded with or being cured, monsters that have
  # picked something up, the NPCs of shops and maps, and things such as item frames and dropped items.
  spare-creatures: true
  # true lets the agent heal those creatures, and cure a named or traded zombie villager, and still do nothing else to
  # them. Only the caretaker preset has true.
  # heal-spared: true
  # false allows only what is known to be harmless. true allows lava, fire, hostile summons, wounds, taking away a
  # creature's mind, and blocking doors, paths and beds. It is meant for experiments.
  allow-harm: false
  # false refuses ores, precious blocks, items and custom trades. Only the caretaker preset has false.
  # allow-valuables: false
  # Boxes that the agent must leave alone, by two corners: [[100, 60, -20, 120, 80, -5]]
  keep-out: []
  # Land that WorldGuard, GriefPrevention, Towny or Lands protects is left alone, unless it is listed here: one claim, as
  # /utilityagent status names it, or all of a plugin's. For example: [Towny/Riverside, GriefPrevention/12, Lands]
  allow-claims: []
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
  # Every day. Zombies need dark ground, raiders need a way in, and an injury costs a villager 1 to 3 health.
  # zombies-per-night: 0
  # raiders-per-day: 0
  # injuries-per-day: 0
  # Laid once, on free ground within 28 blocks of the center. Newcomers are villagers, and drops are pits.
  # newcomers: 0
  # cacti: 0
  # berry-bushes: 0
  # fires: 0
  # lava-pools: 0
  # powder-snow: 0
  # drops: 0
