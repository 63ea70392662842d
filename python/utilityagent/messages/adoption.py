"""What admins are told about the villages that `/ua adopt` takes in."""

from __future__ import absolute_import, division, print_function, unicode_literals

TURNED_ON = "Adopting villages as players come upon them, up to %d. Each is cared for only while somebody is near it."
TURNED_OFF = "Adopting is off, and the villages that it took in sleep until it is on again. Their history is kept."
IS_ON = "Adopting is on: %d of at most %d villages are taken in, and %d awake. /utilityagent list names them."
IS_OFF = "Adopting is off, with %s asleep. To take in villages as players find them, type /utilityagent adopt on"
BAD_LIMIT = "The limit must be a whole number from 0 to %d, not %s."
DAMAGED = "%s is damaged, so no village is taken in or removed. Mend it, or delete it and turn adopting on again."

THOSE_FOUND = "each village that adopt took in"
STATE_ASLEEP = "asleep until a player is near, with adopting on."
STATE_QUIET = "quiet, with nothing to do at the last dawn"
IS_ASLEEP = "{0} is asleep until a player is near. To run it with nobody there, type /utilityagent start {0}"

TOOK_IN = "Took in %s: %s."
HELPED = "Helped %s: %s. /utilityagent history <village> tells how."
WAITING = "Plans wait for approval in %s: %s. /utilityagent status <village> shows one."
FLAGGED = "A flag was raised in %s: %s."
TROUBLE = "Could not care for %s (%s): %s"
FULL = "That makes %s, which is the limit. To raise it, type /utilityagent adopt on <limit>"
