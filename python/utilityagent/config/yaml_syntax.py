"""Turns YAML text into a tree of bounded size. A slip of the hand is named by its line, with its fix."""

from __future__ import absolute_import, division, print_function, unicode_literals

import re
from typing import Any, Dict, List, Optional, Tuple

import yaml

from utilityagent.util.errors import BadInput
from utilityagent.util.files import MOST_MB

MOST_LEVELS = 20
MOST_VALUES = 20000
"""Keys, lists and sections count too, and an alias counts as all that it stands for."""

_TYPESET = re.compile("(?:[\u201c\u201e\xab]([^\u201c\u201d\xbb]*)[\u201d\u201c\xbb]|\u2018([^\u2018]*)\u2019)\\Z")
_NO_SPACE = re.compile(r" *\w[\w.-]*:(?!//)\S", re.UNICODE)
_FIXES = (
    ("'\\t'", "use spaces, not a tab"),
    ("'`'", "take out the backticks"),
    ("escape", "put a path with backslashes in 'single' quotes"),
    ("mapping values", "put text that has a colon in quotes"),
    ("could not find expected ':'", "write the line as `key: value`"),
    ("undefined alias", "no &name above it matches its *name. Put text that starts with * in quotes"),
)


def compose(text, source):
    # type: (str, str) -> Optional[yaml.Node]
    """What is copied from a web page has spaces that do not break, and YAML does not take those for spaces."""
    text = text.replace("\xa0", " ")
    try:
        node = _BoundedLoader(text, source).get_single_node()  # type: Optional[yaml.Node]
    except yaml.MarkedYAMLError as error:
        raise BadInput("%s, line %d: this is not valid YAML: %s." % ((source,) + _slip(error, text.split("\n"))))
    except yaml.reader.ReaderError as error:
        raise BadInput("%s, line %d: there is a control character." % (source, text[: error.position].count("\n") + 1))
    return node


def unquoted(text):
    # type: (str) -> str
    """Without the curly quotes that a word processor puts in place of straight ones."""
    found = _TYPESET.match(text)
    return (found.group(1) or found.group(2) or "") if found else text


def lacks_space(line):
    # type: (str) -> bool
    """As in `approval:true`, which YAML takes for one word."""
    return bool(_NO_SPACE.match(line))


class _BoundedLoader(yaml.SafeLoader):
    """It counts as it reads, so that nothing past a limit is ever built."""

    def __init__(self, text, source):
        # type: (str, str) -> None
        yaml.SafeLoader.__init__(self, text)
        self._source = source
        self._levels = self._values = self._characters = 0
        self._sizes = {}  # type: Dict[str, Tuple[int, int]]
        """The values and the characters that each finished anchor holds."""

    def compose_node(self, parent, index):
        # type: (Any, Any) -> Any
        event = self.peek_event()  # type: Any  # type: ignore[no-untyped-call]
        values, characters = self._values, self._characters
        self._levels += 1
        if self._levels > MOST_LEVELS:
            raise self._refusal(event, "it is nested more than %d levels deep, which is the limit" % MOST_LEVELS)
        node = yaml.SafeLoader.compose_node(self, parent, index)  # type: Any
        self._levels -= 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._sizes:
                raise self._refusal(event, "an alias cannot be inside what it stands for")
            self._count(event, *self._sizes[event.anchor])
            return node
        self._count(event, 1, len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        if event.anchor:
            self._sizes[event.anchor] = self._values - values, self._characters - characters
        if isinstance(node, yaml.ScalarNode) and not node.style:
            node.value = unquoted(node.value)
        return node

    def scan_flow_scalar(self, style):
        # type: (str) -> Any
        try:
            return yaml.SafeLoader.scan_flow_scalar(self, style)
        except (OverflowError, ValueError):  # PyYAML lets these out, for the number of no character.
            raise yaml.MarkedYAMLError(problem="escape", problem_mark=self.get_mark())

    def _count(self, event, values, characters):
        # type: (Any, int, int) -> None
        self._values += values
        self._characters += characters
        if self._values > MOST_VALUES or self._characters > MOST_MB << 20:
            limit = "{:,} values".format(MOST_VALUES) if self._values > MOST_VALUES else "%d MB" % MOST_MB
            raise self._refusal(event, "with any aliases written out, the file is over the limit of %s" % limit)

    def _refusal(self, event, why):
        # type: (Any, str) -> BadInput
        return BadInput("%s, line %d: %s." % (self._source, event.start_mark.line + 1, why))


def _slip(error, lines):
    # type: (yaml.MarkedYAMLError, List[str]) -> Tuple[int, str]
    """The number of the line to mend, and how. The parser often notices a slip only further down."""
    context, problem = error.context or "", error.problem or ""
    is_unclosed = error.context_mark and any(word in context for word in ("quoted", "flow", "simple key"))
    mark = error.context_mark if is_unclosed else error.problem_mark
    number = mark.line + 1 if mark else 1
    if "simple key" in context or "block" in context or "mapping values" in problem or "document start" in problem:
        written = [(at, it) for at, it in enumerate(lines[:number], 1) if it.strip()[:1] not in ("", "#")]
        for at, line in reversed(written[-2:]):
            if lacks_space(line):
                return at, "put a space after the colon"
        if len(written) > 1 and not is_unclosed and _is_misaligned(written[-2][1], written[-1][1], problem):
            return _misaligned(written[-3:])
    return number, next((fix for sign, fix in _FIXES if sign in problem), problem)


def _is_misaligned(above, line, problem):
    # type: (str, str, str) -> bool
    if "mapping values" in problem:
        return _indent(line) > _indent(above) and not _opens_section(above)
    return "<block mapping start>" in problem


def _misaligned(written):
    # type: (List[Tuple[int, str]]) -> Tuple[int, str]
    """The last two lines disagree. The one before them tells which is out of place."""
    (first, earlier), (middle, above), (last, line) = written[0], written[-2], written[-1]
    is_under_it = _indent(above) <= _indent(earlier) < _indent(line) and _opens_section(earlier)
    is_above_wrong = first != middle and (is_under_it or _indent(earlier) == _indent(line))
    wrong, other = (middle, last) if is_above_wrong else (last, middle)
    return wrong, "its indent does not fit line %d's. Line up the keys of a section" % other


def _indent(line):
    # type: (str) -> int
    return len(line) - len(line.lstrip(" "))


def _opens_section(line):
    # type: (str) -> bool
    return line.partition(" #")[0].rstrip().endswith(":")
