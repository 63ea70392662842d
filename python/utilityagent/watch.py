"""Between dawns: records the host's samples and events, so that a restart does not lose them."""

from __future__ import absolute_import, division, print_function, unicode_literals

from utilityagent.host import News
from utilityagent.score import utility
from utilityagent.since_dawn import events_record
from utilityagent.village import Village


def record_news(village, news, day):
    # type: (Village, News, int) -> None
    samples = [
        {
            "game_time": sample.game_time,
            "utility": utility(it for it in sample.entities if village.host.box.contains(it.position)),
            "player_near": sample.player_near,
        }
        for sample in news.samples
    ]
    if day and (samples or news.events):
        village.record("watch", day=day, samples=samples, **events_record(news.events))


def keep_watch(village):
    # type: (Village) -> None
    record_news(village, village.host.news(), village.memory.day_count)
