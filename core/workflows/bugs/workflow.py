"""Failed runs and logs become one finding for each distinct bug. Plain code sorts them, and an agent explains."""

from collections import Counter
from collections.abc import Iterator

from jumar.core.agents.protocol import PromptTooLarge
from jumar.core.run import filing
from jumar.core.run.kind import Kind
from jumar.core.run.run import Result, Run
from jumar.core.text import one_line
from jumar.core.text.fences import fenced
from jumar.core.text.units import count
from jumar.core.workflows.bugs.scan import Bug, log_files, scan
from jumar.core.workflows.bugs.spec import BugsSpec

ASK = """This failure has happened {times}. Write the analysis for its bug report, in a few sentences of Markdown:
the likely cause, and what would fix it. Say what you could not confirm. Change no file.

# One of the failures, as data
{sample}"""


def run(run: Run[BugsSpec]) -> Result:
    filing.release(run)
    known = filing.earlier(run)
    run.trace.phase("scan")
    bugs = scan(run, known)
    new = [bug for bug in bugs if bug.key not in known]
    made = len(known) - run.once("known", int, lambda: len(known))  # before a crash
    room = max(run.spec.max_findings - made, 0)
    for bug in new[:room]:
        _report(run, bug)
    total, waiting = sum(bug.count for bug in bugs), len(new[room:])
    headline = f"{count(total, 'failure')} from {count(len(bugs), 'distinct bug')}, {len(new)} new."
    headline += f" {waiting} of those wait for the next run, as `max_findings` is reached." if waiting else ""
    return filing.conclude(run, headline, failures=total, bugs=len(bugs))


def check(run: Run[BugsSpec]) -> Iterator[str]:
    for pattern in run.spec.logs:
        yield f"{pattern} matches {count(len(log_files(run, pattern)), 'file')}."
    yield from filing.describe(run)


def _report(run: Run[BugsSpec], bug: Bug) -> None:
    def ask() -> str:
        prompt = ASK.format(times=count(bug.count, "time"), sample=fenced(bug.sample))
        with run.worktree(run.head) as tree:
            try:
                return filing.prose(run, run.ask(run.spec.agent, prompt, role="triager", folder=tree).text)
            except PromptTooLarge as error:
                run.flag(f"A bug is reported without an analysis. {error}")
                return ""

    analysis = run.once(f"analysis:{bug.key}", str, ask)
    sources = [f"{times} in {one_line(name, 80)}" for name, times in Counter(bug.sources).most_common(10)]
    seen = f"Seen {count(bug.count, 'time')}."
    parts = [seen, fenced("\n".join(map(run.mask, sources))), "## One of them", fenced(bug.sample)]
    parts += ["## Analysis, by a model", analysis] if analysis else []
    filing.offer(run, bug.key, bug.title.strip() or "A failure with no message", "\n\n".join(parts), seen)


KIND = Kind(run, check)
