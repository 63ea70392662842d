"""A verb's declaration, from which its help, its permission and its completions all follow."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Callable, Dict, List

import attr

from utilityagent.server.verbs.request import Request
from utilityagent.util.codec import Json
from utilityagent.util.text import lowered


@attr.s(frozen=True)
class Verb(object):
    """One word after /utilityagent."""

    name = attr.ib()  # type: str
    arguments = attr.ib()  # type: str
    """Optional groups in brackets, with | between the forms of one, and <this> for a value."""
    summary = attr.ib()  # type: str
    run = attr.ib()  # type: Callable[[Request], List[str]]
    switch = attr.ib(default="")  # type: str
    """The setting that turns on a verb for ordinary players, who have its permission by default."""

    @property
    def is_for_players(self):
        # type: () -> bool
        return bool(self.switch)

    @property
    def permission(self):
        # type: () -> str
        return "utilityagent." + self.name

    @property
    def usage(self):
        # type: () -> str
        return ("%s %s" % (self.name, self.arguments)).strip()

    def declaration(self, values, is_off):
        # type: (Dict[str, List[str]], bool) -> Json
        """For the Java host. The values are what there is to offer for a word such as <village>."""
        values = {} if self.is_for_players else values  # A village's name often says where it is.

        def offers(words):
            # type: (List[str]) -> List[str]
            return [offer for word in words for offer in (values.get(word, []) if word[0] == "<" else [word])]

        groups = [[form.split() for form in group.split("|")] for group in re.findall(r"\[(.*?)\]", self.arguments)]
        forms = [form for group in groups for form in group]
        after = {lowered(it): offers(form[1:2]) for form in forms if form[1:] for it in offers(form[:1])}
        if groups and groups[-1] == [["<village>"]]:
            after.update((lowered(name), []) for name in offers(["<village>"]))
        return {
            "name": self.name,
            "permission": self.permission,
            "off": is_off,
            "first": offers([form[0] for form in forms]),
            "after": after,
            "later": offers([form[0] for group in groups[1:] for form in group]),
        }


def verb(name, arguments, summary, switch=""):
    # type: (str, str, str, str) -> Callable[[Callable[[Request], List[str]]], Verb]
    """List it in its module's `VERBS`, which is in the order of `help`. `make format` gives it a permission."""
    return lambda run: Verb(name, arguments, summary, run, switch)
