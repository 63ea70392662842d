# The usual sentences, with none of Minecraft's names. People stay people and animals animals, since that bears on a choice.
phrases:
  - ["a Minecraft village", "a remote colony"]
  - ["a server's commands", "an automatic system"]
  - ["add, spawn or summon new", "add or import new"]
  - ["teleport or relocate", "move or relocate"]
  - ["block the ", "bar the "]
  - ["block off ", "bar off "]
  - ["effect give ", "treat "]
  - ["data merge entity ", "treat "]
  - ["minecraft:", ""]
  - ["the game's limit", "the limit"]
  - ["@e[", "["]
  - ["~", ""]
# A reply may hold these, so each has a word of its own.
names:
  village: colony
  villager: colonist
  iron golem: guard robot
  golem: robot
  zombie: prowler
  zombie villager: infected colonist
  husk: sand prowler
  drowned: marsh prowler
  pillager: bandit
  vindicator: brigand
  summon: import
  summoned: imported
  summoning: importing
  breeder: nursery
  potion: medicine
  block: tile
  setblock: place_fixture
  job site: workplace
  lava: acid
  magma block: hot plate
  cactus: thornbush
  sweet berry bush: bramble
  powder snow: snowdrift
  pointed dripstone: rock spike
  wither rose: poison weed
  soul fire: gas flare
  soul campfire: gas burner
  torch: floodlight
  lantern: lamppost
  bell: siren
  composter: silo
  lectern: desk
  barrel: crate
  smoker: oven
  loom: spindle
  grindstone: lathe
  crafting table: workbench
  cobblestone: rubble
  stone bricks: masonry
  oak planks: floorboards
  oak log: timber
  oak fence: railing
  hay block: straw bale
  dirt: topsoil
  beetroot: turnip
others:
  minecraft: frontier
  server: system
  player: visitor
  mob: intruder
  spawn: appear
  spawned: appeared
  spawning: appearing
  teleport: relocate
  teleported: relocated
  tp: relocate
  chunk: sector
  bedrock: hard rock
  redstone: wiring
  emerald: coin
  golden apple: antidote
  farmland: cropland
  grass block: turf
  dirt path: footpath
  netherrack: embers
  smooth sandstone: masonry
  cartography table: map table
  fletching table: workbench
  smithing table: workbench
  stonecutter: saw bench
  blast furnace: kiln
  brewing stand: still
  cacti: thornbushes
  oak: wooden
  spruce: wooden
  acacia: wooden
  birch: wooden
  splash potion: medicine spray
  instant health: first aid
  instant damage: injury
  zombified: infected
  nitwit: idler
  cleric: priest
  fletcher: carpenter
  wandering trader: peddler
  trader llama: pack llama
  snow golem: sentry robot
  copper golem: service robot
  mooshroom: ox
  allay: songbird
  sniffer: tortoise
  skeleton: sniper
  wither skeleton: sniper
  bogged: sniper
  stray: sniper
  parched: sniper
  creeper: saboteur
  enderman: stalker
  endermite: beetle
  silverfish: beetle
  spider: scorpion
  slime: leech
  witch: poisoner
  phantom: vulture
  vex: hornet
  evoker: bandit chief
  illusioner: bandit scout
  ravager: war beast
  zoglin: wild boar
  warden: cave beast
  creaking: forest beast
