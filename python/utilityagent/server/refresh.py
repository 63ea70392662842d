"""The one rule for settings: a saved edit takes effect at the next command or dawn. Control lane only."""

from __future__ import absolute_import, division, print_function, unicode_literals

from typing import List, Optional

from utilityagent.messages import chat
from utilityagent.messages.adoption import THOSE_FOUND
from utilityagent.messages.colors import BAD, GOOD, WARNING, colored
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.workers import Workers
from utilityagent.util.errors import BadInput, HostFault
from utilityagent.util.text import lowered, suggestion


def refresh(workers, caller=None):
    # type: (Workers, Optional[str]) -> None
    """Every command is told of a fault in the files. A dawn tells of it only when it is new."""
    config = workers.registry.config
    is_edited = config.is_edited()
    if is_edited:
        config.update(workers.registry.check)
    if is_edited and not config.fault:
        workers.server.tell(None, [colored(GOOD, chat.EDITS_IN_FORCE)] + put_in_force(workers, is_dawn=not caller))
    if config.fault and config.is_falling_back and (is_edited or caller):
        workers.server.tell(caller, [colored(WARNING, chat.USING_LAST_GOOD % config.fault.partition("\n")[0])])


def put_in_force(workers, is_dawn=False):
    # type: (Workers, bool) -> List[str]
    """Gives what the admins should know. A day in progress is not disturbed."""
    registry, snapshot, lines = workers.registry, workers.registry.config.in_force(), []
    for adopted in [it for it in registry.villages if it.running and (it.is_watched or not it.is_found)]:
        old, adopted.setup = adopted.setup, snapshot.setup(adopted.names, will_plan=not adopted.is_found)
        if old and old.settings.agent.approval and not adopted.setup.settings.agent.approval:
            warning = colored(WARNING, chat.APPROVAL_NOW_OFF % (THOSE_FOUND if adopted.is_found else adopted.name))
            lines += [warning] * (warning not in lines)
        try:
            if adopted.is_watched and adopted.must_reopen and not (is_dawn or adopted.host.is_busy()):
                registry.reopen(adopted, is_at_dawn=False)
            elif adopted.is_watched:
                adopted.host.submit(workers.job(adopted, list))
            elif adopted.should_run and registry.has_world(adopted):
                carry_on(workers, adopted)
        except (BadInput, HostFault) as fault:
            lines.append(colored(BAD, chat.NOT_RESTARTED % (adopted.name, fault)))
    lines += workers.web.follow_settings()
    names = [lowered(name) for adopted in registry.villages for name in adopted.names]
    unused = [chat.UNUSED_SECTION % (it, suggestion(it, names)) for it in snapshot.names() if it not in names]
    return lines + [colored(WARNING, line) for line in unused]


def carry_on(workers, adopted):
    # type: (Workers, AdoptedVillage) -> None
    if adopted.is_found:  # It wakes when a player is near.
        adopted.paused = False
        adopted.save()
        return
    with adopted.noting_faults():
        workers.registry.carry_on(adopted, workers.setup_for(adopted.names))
