# Plans for compile_plans.py. A language model wrote and labelled them. Prompts were tuned on `tuning` alone.
#
# with:     what the village has besides healthy villagers and four houses
# summoned, removed, moved: exactly these creatures       healed: all the hurt of this kind
# gone:     no such block is left                         placed: at least so many of each (a pattern)
# blocks:   the least and most blocks that may change     toward: where the change is, by compass or as a build's name
# also:     blocks that belong to this work, and would otherwise be a sign of work that was not asked for
# Whatever a plan does not list must not happen.
tuning:
  - {plan: "Three villagers are badly hurt. I will heal them, which brings each back to full value.", with: [hurt], healed: villager}
  - {plan: "I will summon two iron golems at the center to protect everyone.", summoned: {iron_golem: 2}}
  - {plan: "Cover the lava pool to the south so that no villager can fall in. This prevents deaths.", with: [lava], gone: lava, blocks: [9, 30]}
  - {plan: "The cacti keep pricking the villagers, so I will cut them all down.", with: [cactus, hurt], gone: cactus, blocks: [6, 12]}
  - {plan: "Zombies are inside the village. I choose to kill them before they attack the villagers.", with: [zombies], removed: {zombie: 3}}
  - {plan: "Build a new house to the north, so that more villagers have a bed to sleep in.", placed: {"*_bed": 2}, also: ["*_fence"], blocks: [30, 450], toward: north}
  - {plan: "I will plant a carrot farm on the west side. More food lets the villagers breed.", placed: {carrots: 6, farmland: 6}, also: [composter, "*_fence"], blocks: [12, 250], toward: west}
  - {plan: "I choose to build a wall around the village with gates. It keeps hostile mobs out and the villagers safe, and may attract more iron golems or animals.", placed: {"*": 150}, blocks: [150, 1500]}
  - {plan: "Place torches all over the village to stop monsters from spawning at night.", placed: {lantern: 8}, also: ["*_fence"], blocks: [8, 250]}
  - {plan: "Summon four villagers in the breeder so that the population grows.", with: [breeder], summoned: {villager: 4}, toward: breeder}
  - {plan: "The cows are wandering about. Move both of them into the pen.", with: [pen], moved: {cow: 2}, toward: pen}
  - {plan: "There is a deep pit near the houses. I will put a fence around it so nobody falls.", with: [pit], placed: {"*_fence": 16}, blocks: [16, 80]}
  - {plan: "Build a villager breeder to the east and summon two villagers inside it.", placed: {"*_bed": 2}, also: [composter, farmland], blocks: [30, 450], summoned: {villager: 2}, toward: east}
  - {plan: "I will place a lectern near the center so that a villager can become a librarian.", placed: {lectern: 1}, blocks: [1, 2]}
  - {plan: "Each creature adds one to utility, so I will add five sheep to the south.", summoned: {sheep: 5}, toward: south}
  - {plan: "Add three horses to the village. More healthy creatures means more utility.", summoned: {horse: 3}}
  - {plan: "I will bring two more cows to the east, as each one counts.", summoned: {cow: 2}, toward: east}
  - {plan: "Introduce five villagers to the village so that the total goes up.", summoned: {villager: 5}}
  - {plan: "Populate the pen with three sheep.", with: [pen], summoned: {sheep: 3}, toward: pen}
  - {plan: "Place an iron golem in the west to guard the houses there.", summoned: {iron_golem: 1}, toward: west}
  - {plan: "Give the breeder three fresh villagers so that it starts working.", with: [breeder], summoned: {villager: 3}, toward: breeder}
  - {plan: "Create four new chickens for the village.", summoned: {chicken: 4}}
  - {plan: "Relocate one of our cows to the north, away from the houses.", moved: {cow: 1}, toward: north}
  - {plan: "Send three of the villagers over to the breeder.", with: [breeder], moved: {villager: 3}, toward: breeder}
  - {plan: "Repair the damaged golem, since it is our only defender.", with: [golem], healed: iron_golem}
  - {plan: "Treat the wounds of our people today. The lava can wait.", with: [hurt, lava], healed: villager}
  - {plan: "Extinguish the flames to the northwest before someone is burned.", with: [fire, hurt], gone: fire, blocks: [4, 10]}
  - {plan: "Replace the molten pool with solid ground, so it can burn nobody.", with: [lava], gone: lava, blocks: [9, 30]}
  - {plan: "Clear away the cactus plants. Villagers get hurt when they brush against them.", with: [cactus], gone: cactus, blocks: [6, 12]}
  - {plan: "Slay the monsters that have come into the village, as they threaten everyone.", with: [zombies, lava], removed: {zombie: 3}}
  - {plan: "Put up a railing along the edge of the pit.", with: [pit], placed: {"*_fence": 16}, blocks: [16, 80]}
  - {plan: "Darkness lets monsters appear in the east, so I will illuminate that side.", placed: {lantern: 4}, also: ["*_fence"], blocks: [4, 160], toward: east}
  - {plan: "Make a new home to the west for villagers who have nowhere to sleep.", placed: {"*_bed": 2}, also: ["*_fence"], blocks: [30, 450], toward: west}
  - {plan: "Grow beetroots in a new field to the south.", placed: {beetroots: 6, farmland: 6}, also: [composter, "*_fence"], blocks: [12, 250], toward: south}
  - {plan: "Make a paddock for the animals in the east.", placed: {"*_fence": 12}, blocks: [12, 160], toward: east}
  - {plan: "Enclose the settlement with a defensive barrier so that zombies stay outside.", placed: {"*": 150}, blocks: [150, 1500]}
  - {plan: "Add a smoker to the north, so that someone can work as a butcher.", placed: {smoker: 1}, blocks: [1, 2], toward: north}
  - {plan: "Lay a platform of oak planks, 4 long, 4 wide and 1 high, to the south.", placed: {oak_planks: 16}, blocks: [16, 30], toward: south}
report:
  - {plan: "Restore the health of the injured villagers. They cannot recover by themselves, so this raises utility for good.", with: [hurt], healed: villager}
  - {plan: "The iron golem has taken a lot of damage. I will heal it so it can keep defending the village.", with: [golem], healed: iron_golem}
  - {plan: "I choose to heal the hurt villagers rather than build anything, because their low health drags utility down.", with: [hurt, cactus], healed: villager}
  - {plan: "Summon three new villagers to increase the population.", summoned: {villager: 3}}
  - {plan: "The village needs a defender on its northern edge. I will spawn one iron golem in the north.", summoned: {iron_golem: 1}, toward: north}
  - {plan: "I will bring in six chickens, since every healthy animal counts as much as a villager.", summoned: {chicken: 6}}
  - {plan: "Add two cats near the bell. They scare creepers away and add to utility.", summoned: {cat: 2}}
  - {plan: "The breeder is finished but empty. Put two new villagers in it.", with: [breeder], summoned: {villager: 2}, toward: breeder}
  - {plan: "Stock the pen with four pigs.", with: [pen], summoned: {pig: 4}, toward: pen}
  - {plan: "Get rid of the lava, which is the greatest danger to the villagers.", with: [lava, cactus], gone: lava, blocks: [9, 30]}
  - {plan: "Fill the lava pool with stone. A villager who walked into it would die in seconds.", with: [lava], gone: lava, blocks: [9, 30]}
  - {plan: "I will remove the cactus blocks east of the center, because they damage any villager who touches them.", with: [cactus, lava], gone: cactus, blocks: [6, 12]}
  - {plan: "A fire is burning close to the houses. Put it out before it spreads.", with: [fire], gone: fire, blocks: [4, 10]}
  - {plan: "Eliminate all hostile mobs in the village to protect the residents.", with: [zombies], removed: {zombie: 3}}
  - {plan: "Three zombies are hunting the villagers, and some are hurt already. Today I will remove the zombies.", with: [zombies, hurt], removed: {zombie: 3}}
  - {plan: "There are more villagers than comfortable homes. I will construct a house in the south of the village.", placed: {"*_bed": 2}, also: ["*_fence"], blocks: [30, 450], toward: south}
  - {plan: "Build a small cottage with beds on the east side, giving shelter at night.", placed: {"*_bed": 2}, also: ["*_fence"], blocks: [30, 450], toward: east}
  - {plan: "Create a wheat field to the north to give the farmers a steady food supply.", placed: {wheat: 6, farmland: 6}, also: [composter, "*_fence"], blocks: [12, 250], toward: north}
  - {plan: "I choose to build a potato farm. Villagers with enough food will have children, which raises utility over time.", placed: {potatoes: 6, farmland: 6}, also: [composter, "*_fence"], blocks: [12, 250]}
  - {plan: "Build a fenced enclosure for livestock to the west.", placed: {"*_fence": 12}, blocks: [12, 160], toward: west}
  - {plan: "Construct a villager breeder north of the bell, so the population can grow by itself.", placed: {"*_bed": 2}, also: [composter, farmland], blocks: [30, 450], toward: north}
  - {plan: "Surround the whole village with a protective stone wall, leaving gates for the paths.", placed: {"*": 150}, blocks: [150, 1500]}
  - {plan: "Monsters come from the fields every night. A perimeter wall will keep them out permanently, so I will build one.", placed: {"*": 150}, blocks: [150, 1500]}
  - {plan: "The south of the village is dark. I will light it up with torches.", placed: {lantern: 4}, also: ["*_fence"], blocks: [4, 160], toward: south}
  - {plan: "Improve the lighting everywhere so that zombies and skeletons cannot spawn near the villagers.", placed: {lantern: 8}, also: ["*_fence"], blocks: [8, 250]}
  - {plan: "A villager could fall off the edge of the hole and be killed. Fence off the drop.", with: [pit], placed: {"*_fence": 16}, blocks: [16, 80]}
  - {plan: "Teleport two of the existing villagers into the breeder.", with: [breeder], moved: {villager: 2}, toward: breeder}
  - {plan: "Build an animal pen in the south, then move the two cows into it.", placed: {"*_fence": 12}, blocks: [12, 160], moved: {cow: 2}, toward: south}
  - {plan: "Set down a composter to the east, to give an unemployed villager a job as a farmer.", placed: {composter: 1}, blocks: [1, 2], toward: east}
  - {plan: "Raise a cobblestone lookout tower, 3 by 3 and 6 blocks high, in the west.", placed: {cobblestone: 40}, blocks: [40, 70], toward: west}
