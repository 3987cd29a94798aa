"""Sorting a failed call by what can cure it: the operator, a smaller prompt, time, or another try."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from jumar.core.agents.protocol import (
    AgentDead,
    AgentError,
    PromptTooLarge,
    RateLimited,
    Unavailable,
    Unreachable,
)
from jumar.core.text.units import DURATION, seconds_in

# Google uses OpenAI's sentence on the quota for limits that lift too, but then names a metric or its own docs.
_NO_MONEY = re.compile(
    r"insufficient[_ ](quota|balance|credits|funds)|credit balance is too low|out of credits"
    r"|credits are depleted|billing_(error|hard_limit|not_active)|quota exceeded\. check your plan"
    r"|exceeded your current quota(?!.*(metric|google|gemini|resource_exhausted|retry in))"
    r"|metric: \S+, limit: 0\b|upgrade to plus: ",
    re.I | re.S,
)
_TOO_LARGE = re.compile(
    r"(prompt|input|request|payload|entity)( is)? too (long|large)|request_too_large|input_too_large"
    r"|context[_ ]length[_ ]exceeded|maximum (context|prompt) length|ContextOverflow|ContextWindowExceeded"
    r"|exceeds? (the )?(model's |available |maximum )*context|ran out of room in the model's context"
    r"|input (token count.{0,20} )?exceeds the maximum|context window (will overflow|exceeds)",
    re.I,
)
_UNAVAILABLE = re.compile(
    r"\boverloaded(_error)?\b(?!\.\w)|(at|over|no) capacity|high demand|(service|temporarily|currently) unavailable"
    r"|internal server error|\bserver_error|bad gateway|gateway time-?out|loading model|model is (still )?loading"
    r"|(API error|HTTP|status|error code):? 5(0[0234]|2\d)\b|stream (disconnected|closed|ended)"
    r"|connection (was )?(reset|closed|aborted|dropped|lost)|ECONNRESET|socket hang up|server disconnected"
    r"|peer closed|broken pipe|incomplete chunked read|(request|read) timed out",
    re.I,
)
_UNREACHABLE = re.compile(
    r"connection ?(refused|error|failed)|(unable to|cannot|could not|couldn't|failed to) (connect|resolve host)"
    r"|ECONNREFUSED|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|E(HOST|NET)UNREACH|fetch failed|error sending request"
    r"|name or service not known|failure in name resolution|nodename nor servname|network is unreachable"
    r"|no route to host|connect(ion)? timed out|waiting for network",
    re.I,
)
_LIMIT = re.compile(
    r"(rate|usage|session|weekly|daily|hour)[ _-]?limit(s|ed|_?error|_exceeded)?\b(?!\.\w|/)"
    r"|hit your( \w+)? limit|too many requests|resource_exhausted|quota (exceeded|will reset)|exhausted your"
    r"|exceeded your current quota|(try again|retry) (in|after) \d",
    re.I,
)
_DEAD = re.compile(
    r"(invalid|incorrect|missing|no)[ _](x-)?api[ _-]key|api key (is )?(not valid|invalid|missing)"
    r"|authentication_?(error|failed)|not logged in|run /login|(log|sign) in again|401 unauthorized"
    r"|model[ _]?not[ _]?found|unknown model|model \S+ (does not exist|is not supported)"
    r"|requires more system memory|certificate verify failed|self.signed certificate",
    re.I,
)
_LEAD = r"(?:resets?|retry|try again)"
_CLOCK = re.compile(
    rf"{_LEAD}(?: at| on)? "
    r"(?:(?P<date>[a-z]{3})[a-z]* (?P<day>\d\d?)(?:st|nd|rd|th)?,?(?: \d{4})?(?: at)? )?"
    r"(?P<hour>\d\d?)(?=:\d\d| ?[ap]m)(?::(?P<minute>\d\d))? ?(?P<half>[ap]m)?(?: \((?P<zone>[\w/+-]+)\))?",
    re.I,
)


def failure(agent: str, words: str, status: int | None = None, wait: float | None = None) -> AgentError:
    """The error for a call that failed with these last `words`, and this HTTP `status` if one is known."""
    words = words.strip()[-1500:] or "(it said nothing)"
    wait = reset_in(words, datetime.now()) if wait is None else wait
    dead = AgentDead(f"{agent} cannot work until its login, key or model is mended: {words}")
    if status == 402 or _NO_MONEY.search(words):
        return AgentDead(f"{agent} cannot work until its account has credit: {words}")
    if status in (401, 404):
        return dead
    if status == 413 or _TOO_LARGE.search(words):
        return PromptTooLarge(f"{agent} cannot take a prompt this large; narrow it, or change model: {words}")
    if status == 429 or _LIMIT.search(words):
        return RateLimited(f"{agent} has reached a limit: {words}", retry_after=wait)
    if status == 403 or _DEAD.search(words):
        return dead
    if not status and _UNREACHABLE.search(words):
        return Unreachable(f"{agent} cannot reach its server: {words}")
    if status == 408 or (status or 0) >= 500 or _UNAVAILABLE.search(words):
        return Unavailable(f"{agent} is overloaded or down: {words}", retry_after=wait)
    return AgentError(f"{agent} failed: {words}")


def reset_in(words: str, now: datetime) -> float | None:
    """The seconds from `now` to the reset that a limit message names, as a span, a stamp or a clock time."""
    if span := re.search(rf"{_LEAD}(?: in| after) ({DURATION})", words, re.I):
        return seconds_in(span[1])
    if header := re.search(r"retry[ -]after:? (\d+)(?![\d:-])", words, re.I):
        return float(header[1])
    with suppress(ValueError, LookupError, OSError):  # a time or a zone that does not exist says nothing
        if epoch := re.search(r"(?:\||resets?(?: at|_at\W+) ?)(\d{10})\b", words, re.I):
            return max(0.0, int(epoch[1]) - now.timestamp())
        if stamp := re.search(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-]\d\d:\d\d)?", _after_lead(words)):
            return max(0.0, datetime.fromisoformat(stamp[0].rstrip(".")).timestamp() - now.timestamp())
        if clock := _CLOCK.search(words):
            return max(0.0, _next(clock, now).timestamp() - now.timestamp())
    return None


def _after_lead(words: str) -> str:
    """What follows the word for a reset: a stamp before it is only the time of a log line."""
    return "".join(re.split(_LEAD, words, maxsplit=1, flags=re.I)[1:])[:40]


def _next(clock: re.Match[str], now: datetime) -> datetime:
    if clock["zone"]:
        now = now.astimezone(ZoneInfo(clock["zone"]))
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + 12 * (clock["half"].lower() == "pm")
    then = now.replace(hour=hour, minute=int(clock["minute"] or 0), second=0, microsecond=0)
    # A reset named a few minutes ago is a clock that differs, not one that is a day or a year away.
    recently = now - timedelta(minutes=10)
    if not clock["date"]:
        return then if then > recently else then + timedelta(days=1)
    then = then.replace(month=datetime.strptime(clock["date"], "%b").month, day=int(clock["day"]))
    return then if then > recently else then.replace(year=then.year + 1)
