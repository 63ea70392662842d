"""Everything that the plugin says in its own words. A day's report is in `reports.py`."""

from __future__ import absolute_import, division, print_function, unicode_literals

READY = "Ready. Settings are in plugins/UtilityAgent/config.yml."
CARRYING_ON = "Carrying on in %s after day %d."
FOLDER_FAULT = "UtilityAgent cannot use its folder, so it did nothing more: %s."
BUG = "UtilityAgent hit a bug. The server log has the details."

# Commands
USAGE = "Usage: /utilityagent %s"
NO_SUCH_VERB = "There is no verb called %s.%s Try /utilityagent help."
NOT_PERMITTED = "You do not have permission to use that. It needs %s."
HELP_FOOTER = "/ua is short for /utilityagent. Settings are in plugins/UtilityAgent/config.yml."
NO_VILLAGE = "No village has been adopted yet. Stand in one and type /utilityagent start."
WHICH_VILLAGE = "Add the village's name: %s."
NO_SUCH_VILLAGE = "There is no village called %s.%s Try /utilityagent list."

# Settings
NO_MODEL = (
    "No model is set up. Set model.url and model.name: open plugins/UtilityAgent/config.yml, and under model: put",
    '- for Ollama: url: "http://localhost:11434" and name: one from `ollama list`',
    '- for OpenAI: url: "https://api.openai.com/v1", name: the model\'s name, and api-key: your key',
    "To try it with no model meanwhile, put planner: rules under agent: instead. Then type the same command again.",
)
USING_LAST_GOOD = "%s Using the last good settings until that is fixed."
NO_NEW_VILLAGE = "No new village is started while the settings have a fault."
EDITS_IN_FORCE = "The edited settings are now in force."
APPROVAL_NOW_OFF = "Approval is now off in %s, so its plans will run unasked."
SETTINGS_FOLLOW = "%s keeps the settings that config.yml has for %s."
NOT_RELOADED = "%s Nothing was reloaded."
RELOADED = "Reloaded the settings, prompts and extensions, for %s."
NOT_RESTARTED = "%s could not start again: %s"
WOULD_OVERLAP = "With that village.radius, %s and %s would overlap."
UNUSED_SECTION = "config.yml has settings for %s, and no village has that name yet.%s"

# Starting and stopping
NAME_THE_PLACE = "From the console, name the place: utilityagent start <world> <x> <y> <z>"
NO_SUCH_WORLD = "There is no world called %s. The worlds: %s."
NO_DAWNS = "%s has no dawns, so the agent would never wake there."
NOTHING_IN_REACH = (
    "No village is in reach: there is no bell or villager within %d blocks of %s. Move closer, or place a bell there."
)
BAD_WORD = "%s cannot be a %s. %s"
RESERVED_NAME = "%s cannot be a name, because commands would take it for something else."
NAME_TAKEN = "%s is the name of the village at %s in %s. Choose another."
BAD_DAYS = "days must be a whole number from 1 to 100000, not %s."
LABEL_NEEDS_DAYS = "A label belongs to a trial. Add its length, such as: days 10"
OVERLAPS = "%s is already running there. Stop it first, or type /utilityagent now."
WORLD_NOT_LOADED = "The world of %s, %s, is not loaded."
STILL_BUSY = "%s is still busy. Try again in a moment."
ADOPTED = "Adopted the village at %s in %s, as %s."
ITS_BOX_IS_HELD = "Its box is %s, and its chunks stay loaded. Running a day now."
OFF_CENTER = "The village's own middle is at %s. To center on that, stop, and add `near`."
PARTLY_UNKNOWN = "Some of the box's chunks are not generated. The agent sees the rest, and never builds there."
NOT_RUNNING = "{0} is not running. Type /utilityagent start {0}"
STOPPED = "Stopped %s. Its history and undo are kept."
TRIAL_ABANDONED = "The trial %s ends here, unfinished."
PAUSED = "Paused {0}. To carry on, type /utilityagent resume {0}"
IS_PAUSED = "{0} is paused. Type /utilityagent resume {0}"
RESUMED = "Resumed %s."
ALREADY_RUNNING = "%s is already running."
WOULD_REMOVE = (
    "That stops %s and forgets it. What it built stays, so to take that back first, type /utilityagent undo all %s"
)
CONFIRM_REMOVAL = "To remove it, type /utilityagent remove %s confirm"
REMOVED = "Removed %s. Its history and undo data are now in plugins/UtilityAgent/removed/%s."
WORLD_UNLOADED = "%s is paused until its world, %s, is loaded."

# Days
RUNNING_A_DAY = "Running a day now."
MID_DAY = "%s is in the middle of a day. Try again when it has finished."
QUEUED = "%s is busy. This will run when it has finished."
FROZEN = "The day clock is frozen, so no dawn will come. Let it run again, or type /utilityagent now for each day."
RESTING = "Nobody is online, so the agent rests until a dawn when somebody is (schedule.rest-when-empty)."
BACKING_OFF = "%s failed in a row, so it skips %s. The last reason: %s"
TRY_AT_ONCE = "Once that is fixed, /utilityagent now, resume or reload tries again at once."
TRIAL_BEGUN = "This is the trial %s, of %s. It stops by itself at the dawn after the last."
TRIAL_OVER = "Stopped %s: the trial %s is over after %s, with utility %s. Its folder is plugins/UtilityAgent/%s."
TRIAL_AWAITS_DAWN = "The trial has had all its days, and ends at the next dawn."
PREVIEWING = "Planning a day for %s. Nothing will be run."
NO_PLAN = "It would do nothing."
ONLY_A_PREVIEW = "That was a preview%s. The next day makes a plan of its own."
PREVIEW_COST = ", which took %s"
WISH_NOTED = 'The next plan for %s will be told, once: "%s"'
WISH_REPLACES = "That replaces the wish that was waiting."
WISH_TOO_LONG = "A wish can have %d characters, and that has %d."
WISH_UNHEARD = "%s is planned by the %s planner, which is not a model and cannot read a wish."
LOOK_AT_A_BLOCK = "Look at a block, or name one: /utilityagent why <x> <y> <z>"
NO_HISTORY = "%s has had no day yet."
NO_SUCH_DAY = "Day %d has not happened."

# Approval
ANSWER = "Type /utilityagent approve %s or /utilityagent reject %s before the next dawn."
ALL_ORDERS = "To see all, type /utilityagent history %s"
UNSEEN = "Nothing was run, because you had not been shown the plan for day %d of %s. Here it is."
NONE_WAITING = "No day is waiting for approval."
NOT_THAT_DAY = "Day %d is not waiting for approval."
OLD_BUTTON = "That button is for a plan that is no longer waiting, so nothing was done. Try /utilityagent status."
BUT_WAITING = " What is waiting is %s."
STILL_PLANNING = " Wait until its plan is shown."
WHICH_PLAN = "More than one plan is waiting. Add which you mean: %s"
DROPPED = "Day %d was still waiting for approval, and is dropped."

# Undo
NOTHING_TO_UNDO = "There is nothing to undo."
NO_PRESSURE = "No pressure was laid."
UNDOING_ONE = "Undoing day %d, the last that is still in the world: %s"
UNDOING = "Undoing %s: %s."
UNDO_DONE = "Done. In all, that took back %s and %s."
TOO_OLD = "The days up to %d are too old to undo (undo.keep-real-days), so their work stays."
STILL_RUNNING = "{0} is still running, and will act again at dawn. To end that, type /utilityagent stop {0}"

# Status
APPROVAL_ON = "Approval is on: each plan waits for an admin."
APPROVAL_OFF = "Approval is off: plans run unasked (agent.approval)."
STATE_UNDOING = "undoing day %d"
WHERE = "%s, at %s in %s:"
STATE_STOPPED = "stopped."
STATE_PAUSED = "paused."
STATE_UNLOADED = "paused until its world is loaded."
STATE_FAULTY = "not running: %s"
STATE_RUNNING = "running."
STATE_WORKING = "working"
STATE_IDLE = "idle"
STATE_RESTING = "resting while nobody is online"
STATE_BACKING_OFF = "backing off"
STATE_AWAITING = "waiting for approval"
NEXT_DAWN = "%s; the next dawn is in %d min."
ITS_BOX = "Its box is %s."
UTILITY = "Utility"
TREND = "from %s to %s over %s."
TRIAL_PROGRESS = "Trial %s: day %d of %d."
EVERY_NTH = "It acts on one dawn in %d, and will skip %d more."
BALANCE = "Its balance is %s points."
UNWATCHED = "No player was near at the last dawn. An unwatched village barely lives."
WISH_WAITING = 'A wish is waiting: "%s"'
SPENT = "Spent by all villages: %s since midnight UTC, and %s in all."
AT_THIS_RATE = "At this rate, 24 hours (%s game days) will cost %s%s."
WHILE_ONLINE = ", if somebody is online throughout"
CAP_COMES_FIRST = "%s would stop it sooner, at %s."
TOKENS = "%s tokens"
TOKENS_AND_MONEY = "%s tokens costing %s"

# Doctor
CHECKING = "Checking. This makes one small call to the model, and changes nothing in the world."
STILL_CHECKING = "A check is already under way."
VERSIONS = "UtilityAgent %s; %s; Minecraft %s; %s; Jython %s"
ALL_PASSED = "No check failed."
SOME_FAILED = "%s failed. If you report a bug, paste these lines: the server log has them too."
