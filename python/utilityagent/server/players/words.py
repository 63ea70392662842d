"""What the plugin says of outlines, chronicles and petitions. A day's own story is in `messages/tidings.py`."""

from __future__ import absolute_import, division, print_function, unicode_literals

# Outlines
OUTLINED = "Outlined %s, for you alone, for %d minutes. The nearest is %s."
KEY_TO_BLOCKS = "Each block shows as its picture, under a green dot if it is added, or a red one if it replaces."
KEY_TO_CREATURES = "Over creatures, green dots mean arriving, red dying, and yellow any other change."
ONLY_THE_NEAREST = "Only the nearest %s are drawn. Move, and type it again, to see others."
NOTHING_TO_OUTLINE = "As the village now stands, that plan would change nothing that can be outlined."
OUTLINE_NEEDS_A_PLAYER = "Only a player in %s can see its outline."
OUTLINE_ENDED = "The outline will fade in a moment."
NO_OUTLINE = "You are being shown no outline."

# For any player
NO_VILLAGE_HERE = "No agent looks after a village here. Stand in one that has an agent, and try again."
NO_CHRONICLE = "This village keeps no chronicle."
NO_STORY_YET = "This village has no story yet."
CHRONICLE_UNREADABLE = "The chronicle cannot be read just now."
CHRONICLE_COMING = "Your book is on its way."

# Petitions
TAKES_NO_PETITIONS = "This village takes no petitions just now."
BECAUSE_OFF = " To allow them, put petitions: true under players: in config.yml."
BECAUSE_TRIAL = " It is in a trial, whose prompts must stay comparable."
BECAUSE_NO_MODEL = " Its planner is not a model, and cannot read them."
BECAUSE_STOPPED = " It is not running."
HOW_TO_ASK = "Say what you wish for, such as: /ua ask the well is dark at night"
ALREADY_ASKED = 'Your petition is still open, and you can have one at a time: "%s"'
TOO_SOON = "You can ask again in %s."
TOO_MANY = "The agent already has %d petitions to weigh. Ask again after the next dawn."
TAKEN = 'The agent will weigh this when it next makes a plan, and you will be told what came of it: "%s"'
PETITION = '%d. %s asks: "%s"'
BEING_WEIGHED = "It is being weighed for day %d."
NO_PETITIONS = "%s has no open petition."
NO_SUCH_PETITION = "%s has no open petition with the number %s."
PETITIONS_REMOVED = "Removed %s."
ALREADY_READ = "Day %d may already have read what was removed."
PETITIONS_WAITING = "Open petitions: %d. To read them, type /utilityagent petitions %s"

# What came of one
YOURS = 'Your petition "%s"'
READ = "was read on day %d."
CLAIMED = "The agent said that its plan answers it."
NOT_CLAIMED = "The agent did not say that its plan answers it."
NOT_READ_YET = "has not been read yet, and stays open."
NEVER_READ = "went unread for %s, and is closed."
WITHDRAWN = "was removed by an admin."
NO_LONGER_TAKEN = "was not read, because the village no longer takes petitions."
VILLAGE_REMOVED = "is closed, because the agent no longer looks after that village."
