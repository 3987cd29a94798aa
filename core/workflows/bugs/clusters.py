"""Log template mining: failures are one bug if they differ only in ids, times, amounts and paths."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping

Words = tuple[str, ...]
VALUE = "*"  # stands for what has the shape of an id, a time, an amount or a path
ANY = "?"  # stands for a word that was seen to take many values
# These numbers are judgements.
WORDS = 40
VARIANTS = 8  # a word with this many values is a name of something, and not a cause
FIXED = 3  # the words that a pattern must keep
RARE, COMMON = 3, 5  # failures

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_UNIT = (
    r"(?:[nµum]?s|(?:milli)?sec(?:ond)?s?|min(?:ute)?s?|hours?|[kmgt]i?b|bytes?|[ap]m|utc|gmt|ce?st|cet)\b"
)
_VARYING = re.compile(
    # A status or an error's number tells one cause from another, so it stays.
    r"(?P<code>\b(?:(?:https?(?:/[\d.]+)?|status|status_code|code|errno|signal|exit|exited with)"
    r"(?: error| code)?[ :=]{1,2}\d{1,3}|error[ \[](?-i:[A-Z]{1,3})\d{3,5}"
    r"|[45]\d\d(?= (?-i:Bad|Not|Too|Unauth|Forbid|Internal|Service|Gateway|Client|Server)))(?![\w-]|\.\d))"
    r"|(?P<key>(?:(?<![a-z])|(?-i:(?<=[a-z])(?=I)))(?:id|user|username|host|session|req|request|trace|tenant)"
    r"(?:=|(?<=id): ?| (?=['\"]))|\b(?:for|by|of) (?:user|customer|tenant|account) )[^\s,;)\]]+"
    r"|(?<!\w)(?:'[^'\n/\\]{0,200}[/\\][^'\n]{0,200}'|\"[^\"\n/\\]{0,200}[/\\][^\"\n]{0,200}\")"
    r"|(?<![\w.~@%+-])(?:\w+:(?=[/\\]))?[\w.~@%+-]*+[/\\][^\s'\":,;()\[\]]*+(?::\d[^\s'\",;()]*)?"
    r"|(?<![\w.-])[\w-]++\.(?:py|[jt]sx?|go|rs|rb|java|[ch]|cpp|sh|md|txt|csv|tsv|jsonl?|ya?ml|toml|xml|log|tmp"
    r"|lock|pdf|png|jpe?g|zip|gz|db|dat|bin|parquet)\b"
    rf"|\b(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},? )?(?:\d\d? {_MONTH}\b|{_MONTH} +\d\d?\b)"
    rf"|(?<![\w-])(?=[\w-]{{0,80}}\d)[\w-]++(?:\.\d++)*+(?: {_UNIT})?"
    r"|\b[a-f]{6,}\b|\[secret\]",
    re.IGNORECASE,
)
_RUN = re.compile(r"\*(?:[\s:.,/+-]*\*)+")
_LEAD = re.compile(r"^(?:[\[(]?\*[\])]?[\s:|-]*)+(?=.)")  # a prefix that only some logs have


def generic(headline: str) -> str:
    """Put a star for each id, time, amount and path."""

    def starred(found: re.Match[str]) -> str:
        return found["code"] or (found["key"] or "") + VALUE

    return _LEAD.sub("", _RUN.sub(VALUE, _VARYING.sub(starred, headline[:2000])))


def words(headline: str) -> Words:
    return _collapsed(re.findall(r"\w[\w-]*|\*", generic(headline)))[:WORDS]


def patterns(counts: Mapping[Words, int], known: Collection[Words]) -> dict[Words, Words]:
    """The bug of each message, given how often each came. It is one of the `known` wherever one fits."""
    learned = [each for each in known if ANY in each]
    bugs = {each: each if each in known else _first(learned, each) or each for each in counts}
    for generalize in (_without_rare_words, _without_one_word, _without_one_word):
        groups: dict[Words, list[Words]] = defaultdict(list)
        for message, pattern in generalize(set(bugs.values()) - set(known)):
            if _specific(message, pattern):
                groups[pattern].append(message)
        wider: dict[Words, Words] = {}
        for pattern, members in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])):
            if len(members) >= VARIANTS:
                older = next((each for each in known if _fits(pattern, each)), pattern)
                wider |= {member: older for member in members if member not in wider}
        bugs = {message: wider.get(bug, bug) for message, bug in bugs.items()}
    return _with_strays(bugs, counts, known)


def _without_rare_words(messages: Collection[Words]) -> Iterator[tuple[Words, Words]]:
    seen = Counter((len(each), *word) for each in messages for word in enumerate(each))
    for each in messages:
        yield (
            each,
            tuple(word if seen[len(each), at, word] >= VARIANTS else ANY for at, word in enumerate(each)),
        )


def _without_one_word(messages: Collection[Words]) -> Iterator[tuple[Words, Words]]:
    for each in messages:
        for at in range(len(each)):
            yield each, (*each[:at], ANY, *each[at + 1 :])


def _with_strays(
    bugs: dict[Words, Words], counts: Mapping[Words, int], known: Collection[Words]
) -> dict[Words, Words]:
    """An id that happens to have no digit looks like a word. Its message joins those with an id in that place."""
    sizes: Counter[Words] = Counter()
    for message, bug in bugs.items():
        sizes[bug] += counts[message]
    homes = {}
    for bug in sizes.keys() - known:
        starred = [_collapsed([VALUE if word == ANY else word for word in bug])] if ANY in bug else []
        if sizes[bug] <= RARE:
            places = [at for at, word in enumerate(bug) if not _telling(word)]
            starred += [_collapsed([*bug[:at], VALUE, *bug[at + 1 :]]) for at in places]
        homes[bug] = next((each for each in starred if each in known or sizes[each] >= COMMON), bug)
    return {message: homes.get(bug, bug) for message, bug in bugs.items()}


def _specific(message: Words, pattern: Words) -> bool:
    dropped = [word for word, kept in zip(message, pattern, strict=True) if kept == ANY]
    fixed = sum(word not in (ANY, VALUE) for word in pattern)
    return fixed >= max(FIXED, len(dropped) + 1) and not any(map(_telling, dropped))


def _telling(word: str) -> bool:
    """Whether a word is an exception's name, or a code that was kept."""
    return word.endswith(("Error", "Exception")) or word[-1].isdigit()


def _first(learned: list[Words], message: Words) -> Words | None:
    return next((each for each in learned if _fits(each, message)), None)


def _fits(pattern: Words, message: Words) -> bool:
    return len(pattern) == len(message) and all(a in (ANY, b) for a, b in zip(pattern, message, strict=True))


def _collapsed(tokens: list[str]) -> Words:
    """Leave one star for several in a row, and none at the start."""
    return tuple(word for at, word in enumerate(tokens) if word != VALUE or (at and tokens[at - 1] != VALUE))
