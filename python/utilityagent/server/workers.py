"""Gets work onto the right thread, and makes sure that somebody hears of every fault."""

from __future__ import absolute_import, division, print_function, unicode_literals

import contextlib
import traceback
from typing import Callable, Iterable, Iterator, List, Optional, Set

from utilityagent.agent.recovery import recover
from utilityagent.messages import chat
from utilityagent.messages.colors import BAD, GOOD, HEADING, QUIET, WARNING, button, colored, joined
from utilityagent.messages.reports import proposal_lines
from utilityagent.planning.setup import Setup
from utilityagent.server.adopted import AdoptedVillage
from utilityagent.server.approval import plan_code
from utilityagent.server.bridge import CONTROL, Job, PaperVillageHost, ServerHost
from utilityagent.server.notices import Notice
from utilityagent.server.placeholders import Placeholders
from utilityagent.server.players.neighborhood import answer_petitions, tell_of_the_day
from utilityagent.server.registry import Registry
from utilityagent.server.selftest.run import SelfTest
from utilityagent.server.web.service import WebService
from utilityagent.util.errors import Problem, Stopped
from utilityagent.util.text import lowered

Work = Callable[[], Iterable[str]]
"""It gives the lines to tell: a list all at once, and anything else as they come."""

_BUTTONS = ((HEADING, "Show"), (GOOD, "Approve"), (BAD, "Reject"))


class Workers(object):
    """The lanes, and each village's own worker."""

    def __init__(self, server, on_notice):
        # type: (ServerHost, Callable[[Notice], None]) -> None
        self.server = server
        self.registry = Registry(server, self._on_open)
        self.placeholders = Placeholders(server, self.registry.villages)
        self.web = WebService(self.registry, on_notice)
        self.is_checking = False
        """Whether `doctor` or `selftest` is at work."""
        self.readers = set()  # type: Set[str]
        """Those whose chronicle is being written."""
        self.selftest = SelfTest(self.registry)

    def run(self, work, caller=None, audience=None, adopted=None):
        # type: (Work, Optional[str], Optional[str], Optional[AdoptedVillage]) -> None
        """On this thread. Faults go to the caller and lines to the audience. Either is all admins if it is None."""
        self.server.enter_thread()
        with _unless_stopped():
            try:
                told = work()
                for lines in [told] if isinstance(told, list) else ([line] for line in told):
                    self.server.tell(audience, [joined(self._prefix(adopted), line) for line in lines])
            except Stopped:
                raise
            except Problem as problem:
                first, _, rest = ("%s" % problem).partition("\n")
                self.server.tell(caller, [joined(self._prefix(adopted), colored(BAD, first))] + rest.splitlines())
            except EnvironmentError as error:
                self.server.tell(caller, [colored(BAD, chat.FOLDER_FAULT % error.strerror)])
            except Exception:
                self.server.warn(traceback.format_exc())
                self.server.tell(caller, [colored(BAD, chat.BUG)])

    def send_to(self, lane, work, caller=None, adopted=None):
        # type: (str, Work, Optional[str], Optional[AdoptedVillage]) -> None
        self.server.submit(lane, lambda: self.run(work, caller, caller, adopted))

    def hand_over(self, adopted, work, caller=None, audience=None, will_plan=False):
        # type: (AdoptedVillage, Work, Optional[str], Optional[str], bool) -> None
        """To the village's worker. One that is not running is opened for just this."""
        if adopted.is_watched and adopted.must_reopen:
            self.registry.reopen(adopted, is_at_dawn=caller is None)
        if not adopted.is_open:
            self.registry.open(adopted, self.setup_for(adopted.names, will_plan))
        elif not adopted.is_watched:
            adopted.setup = self.setup_for(adopted.names, will_plan)
        adopted.host.submit(self.job(adopted, work, caller, audience))
        if not adopted.is_watched:
            host = adopted.host
            adopted.visitors += 1
            host.submit(lambda: self.send_to(CONTROL, lambda: self._leave(adopted, host)))

    def setup_for(self, names, will_plan=True):
        # type: (List[str], bool) -> Setup
        return self.registry.config.in_force().setup(names, will_plan)

    def work_on(self, adopted, work, caller=None, audience=None):
        # type: (AdoptedVillage, Work, Optional[str], Optional[str]) -> None
        """On the village's worker. A plan that then waits, and that nobody has been shown, goes to all admins."""
        self.registry.take_up_setup(adopted)
        memory = adopted.village.memory
        over = [day.number for day in memory.recent if day.end]
        self.run(work, caller, audience, adopted)
        self.run(lambda: self.placeholders.note(adopted), adopted=adopted)
        if memory.recent and memory.recent[-1].end and memory.recent[-1].number not in over:
            self.run(lambda: tell_of_the_day(self.server, adopted, memory.recent[-1]), adopted=adopted)
        self.run(lambda: answer_petitions(adopted, self.registry.letters), adopted=adopted)
        day = adopted.waiting_day
        is_in_a_digest = adopted.is_found and not caller
        if day and adopted.viewers.day != day.number and not is_in_a_digest:
            self.run(lambda: self.show_plan(adopted, None), adopted=adopted)

    def show_plan(self, adopted, caller):
        # type: (AdoptedVillage, Optional[str]) -> List[str]
        day = adopted.waiting_day
        if day:
            which = "day %d %s" % (day.number, adopted.name)
            code = plan_code(adopted.world_id, day)
            buttons = [button(color, label, "%s %s" % (lowered(label), code)) for color, label in _BUTTONS]
            lines = proposal_lines(day, chat.ALL_ORDERS % which)
            lines.append(joined(colored(WARNING, chat.ANSWER % (which, which)), *buttons))
            adopted.viewers.show(self.server, caller, day.number, [joined(self._prefix(adopted), it) for it in lines])
            adopted.save()
        return []

    def job(self, adopted, work, caller=None, audience=None):
        # type: (AdoptedVillage, Work, Optional[str], Optional[str]) -> Job
        def job():
            # type: () -> None
            self.server.enter_thread()
            with _unless_stopped(), self.registry.sprint.held():
                self.work_on(adopted, work, caller, audience)

        return job

    def _leave(self, adopted, host):
        # type: (AdoptedVillage, PaperVillageHost) -> Iterable[str]
        if adopted.host is host:
            adopted.visitors -= 1
            if not adopted.visitors:
                self.registry.close(adopted)
        return []

    def _on_open(self, adopted):
        # type: (AdoptedVillage) -> None
        village = adopted.village
        adopted.host.submit(self.job(adopted, lambda: [colored(WARNING, it) for it in recover(village)]))

    def _prefix(self, adopted):
        # type: (Optional[AdoptedVillage]) -> str
        is_ambiguous = adopted and any(other.running for other in self.registry.villages if other is not adopted)
        return colored(QUIET, adopted.name + ":") if adopted and is_ambiguous else ""


@contextlib.contextmanager
def _unless_stopped():
    # type: () -> Iterator[None]
    try:
        yield
    except Stopped:
        pass  # The journal has it, and on a server that is stopping there is nobody to tell.
