from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jumar.core.agents.failures import failure, reset_in
from jumar.core.agents.protocol import (
    AgentDead,
    AgentError,
    PromptTooLarge,
    RateLimited,
    Unavailable,
    Unreachable,
)

NOW = datetime(2027, 1, 2, 14, 0, tzinfo=UTC)
HOUR = 3600


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("Please try again in 1.5s.", 1.5),
        ("try again in 250ms", 0.25),
        ("try again in 6m0s", 360),
        ("Try again in 2 days 3 hours 5 minutes", 51 * HOUR + 300),
        ("Your quota will reset after 1h2m3s.", HOUR + 123),
        ("Retry-After: 7", 7),
        ("retry after 7", 7),
        (f"usage limit reached|{int(NOW.timestamp()) + 90}", 90),
        ("2027-01-02T13:59:00Z limit; resets at 2027-01-02T15:00:00Z.", HOUR),
        ("limit resets at 2027-01-01T15:00:00+00:00", 0),
        ("You've hit your limit · resets 3pm", HOUR),
        ("resets 12am", 10 * HOUR),
        ("resets 1pm", 23 * HOUR),
        ("resets at 13:59", 0),
        ("resets 3pm (America/New_York)", 6 * HOUR),
        ("try again at 5:30 PM.", 3.5 * HOUR),
        ("try again at Jan 4th, 2027 2:00 PM", 48 * HOUR),
        ("resets Jan 3 at 2pm (UTC)", 24 * HOUR),
        ("resets 3pm (No/Where)", None),
        ("resets at 77:00", None),
        ("try again later", None),
    ],
)
def test_the_reset_is_read(words, seconds):
    assert reset_in(words, NOW) == seconds


@pytest.mark.parametrize(
    ("words", "status", "kind"),
    [
        ("anything", 429, RateLimited),
        ("5-hour limit reached", None, RateLimited),
        ("litellm.RateLimitError: slow down", None, RateLimited),
        ("RESOURCE_EXHAUSTED", None, RateLimited),
        ("You exceeded your current quota (insufficient_quota)", 429, AgentDead),
        ("Credit balance is too low", 400, AgentDead),
        ("API key not valid.", 400, AgentDead),
        ("Not logged in · Please run /login", None, AgentDead),
        ("anything", 401, AgentDead),
        ("Bad key. See the rate limits of your plan.", 401, AgentDead),
        ("Quota exceeded. Check your plan and billing details.", None, AgentDead),
        ("You exceeded your current quota. Quota exceeded for metric: a/b, limit: 10", 429, RateLimited),
        ("You exceeded your current quota. Quota exceeded for metric: a/b, limit: 0", 429, AgentDead),
        ("model requires more system memory (40 GiB) than is available", 500, AgentDead),
        ("Request too large for gpt-5 on tokens per min (TPM) (rate_limit_exceeded)", 429, PromptTooLarge),
        ("anything (rate_limit_exceeded)", 413, PromptTooLarge),
        ("the request exceeds the available context size", 500, PromptTooLarge),
        ("Overloaded", 529, Unavailable),
        ("Selected model is at capacity.", None, Unavailable),
        ("Loading model", 503, Unavailable),
        ("stream disconnected before completion", None, Unavailable),
        ("upstream connect error: connection refused", 502, Unavailable),
        ("Connection refused (ECONNREFUSED)", None, Unreachable),
        ('File "overloaded.py", line 503', None, AgentError),
        ('File "ratelimit.py", line 429\nFile "app/login.py"\nKeyError: 401', None, AgentError),
        ("", None, AgentError),
    ],
)
def test_failures_are_told_apart(words, status, kind):
    error = failure("it", words, status)
    assert type(error) is kind
    assert words in str(error)


PIECES = [
    "resets ",
    "try again ",
    "at ",
    "in ",
    "|",
    "99",
    "3",
    ":",
    "pm",
    " (",
    "UTC",
    "../x",
    ")",
    "Feb ",
    "h",
]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_a_wait_is_never_negative(words):
    assert (reset_in(words, NOW) or 0) >= 0
