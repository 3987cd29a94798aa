from jumar.core.evidence.monitoring import recent_fall
from jumar.core.evidence.replay import quality
from tests.scout import wobble


def test_a_steep_fall_is_dated_where_it_began():
    assert recent_fall([*wobble(0.9, 38), 0.84, 0.85, 0.84, 0.3, 0.33, 0.3], 8, 0.15, 0.001) == 3


def test_a_replay_that_shows_next_to_nothing_is_not_promising():
    assert quality([(0.8, 0.85), (0.8, 0.76)] * 6, 0.025).verdict == "undecided"
