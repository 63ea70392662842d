"""What `doctor` and `selftest` say about the server."""

from __future__ import absolute_import, division, print_function, unicode_literals

_REPORT = "Stop the agent, and report this."

FAULT = "%s Try again when the server is less busy, and report it if it stays."
EVIDENCE = " The line %s, and the server said %s."

SUCCESS_HEARD = "A command that works says so at once."
SUCCESS_UNHEARD = "A command that works was not reported as one, so results would be wrong. " + _REPORT
FAILURE_HEARD = "A command that fails says so at once, in red."
FAILURE_UNHEARD = "A command that fails was not reported in red, so it would count as done. " + _REPORT
GOOD_LINE_PARSED = "It is parsed, and not run."
GOOD_LINE_WRONG = "It should be parsed and not run, or else trying a plan out could change the world. " + _REPORT
BAD_LINE_REFUSED = "It is rejected."
BAD_LINE_ACCEPTED = "It was accepted, so the model would not be told of its mistakes. Report this."

CHUNK_LOADED = "A chunk was loaded and held, and its entities tick."
NOT_GENERATED = "Not checked, because the chunk is not generated. Run it in game, or name a village."
NO_CHUNK = "Not checked, because no chunk was loaded."
SNAPSHOT_AGREES = "A snapshot agrees with the world at all %d blocks that were compared."
SNAPSHOT_DIFFERS = "A snapshot differs from the world at %d of %d blocks. If it does so again: " + _REPORT

CLOCK_RUNS = "The day clock moves with the game's ticks."
CLOCK_SCALED = "The day clock moved %d in %d ticks, so a real day will not have 72 dawns."
CLOCK_PAUSED = "Not checked, because the server is paused."
DAY_FROZEN = "The day clock is frozen, so no dawn will come. Turn on the game rule doDaylightCycle or advance_time."
NO_TICKS = (
    "The world does not tick, so no dawn will come. Type /tick unfreeze, and report it if that was not the cause."
)

NEVER_PAUSES = "The server does not pause when it is empty."
PAUSES = (
    "The server pauses when it is empty, so no dawn comes then except in a trial. For the agent to act with nobody "
    "online, set pause-when-empty-seconds=-1 in server.properties."
)
PAUSED_BUT_TICKING = "The server says that it is paused, and yet its clock moves. Report this."

OFFER = "The self-test would work in the sky, in the box %s. It is empty, and outside every village and claim."
WHAT_IT_DOES = (
    "For under a minute it lays a glass floor there, places blocks, and summons, cures and kills a few creatures. "
    "Then it removes them all. It calls no model and does not set the time, but it wakes a server that is paused."
)
TO_CONFIRM = "Type /ua selftest confirm to begin."
TESTING_IN = "Testing in the box %s."
ALL_PROVED = "Self-test passed: %d checks in %d s%s. The report is %s."
SELFTEST_FAILED = "Self-test FAILED: "
SOME_DISPROVED = SELFTEST_FAILED + "%d of %d checks. Attach %s to a bug report."
NO_SPACE = (
    "It needs empty sky, and none of %d places around x %d, z %d in %s has that. In the way: %s. Stand somewhere else, "
    "and try again."
)
NO_SETTINGS = "It cannot keep out of guard.keep-out until the settings can be read. /ua doctor says what is wrong."
NO_LONGER_EMPTY = "The space that you were asked about now has %s in or near it. Type /ua selftest to find another."
NO_MORE = " So nothing else was tried."
PLAYER_CAME = "A player came into the space." + NO_MORE
CHECK_BROKE = "The check could not make sense of the server's answers. The report has the details."
STILL_THERE = "These are still in the space: %s. If they are the test's, the next start tries again to remove them."
CUT_SHORT = "It was cut short. Whatever it could not remove as it stopped goes at the next start."
SWEPT_UP = "Removed %s that a self-test had left in the box %s."
