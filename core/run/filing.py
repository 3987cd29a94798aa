"""Findings that become GitHub issues: in shadow until their workflow is live, and each of them once."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from jumar.core.config.shadow import FilingSpec
from jumar.core.errors import InputError
from jumar.core.run.run import Result, Run
from jumar.core.store.proposals import Issue, Proposal, ProposalStatus
from jumar.core.text import digest, one_line, visible
from jumar.core.text.public import inert
from jumar.core.workspace.secrets import scrub

TITLE = 120


def scrubbed(run: Run[Any], text: str) -> str:
    """Remove keys, passwords, cookies and mail addresses, since an issue is public."""
    return scrub(run.mask(text))


def prose(run: Run[Any], text: str, limit: int = 6000) -> str:
    """Prepare an agent's words for an issue, so that they notify nobody and hide nothing."""
    return inert(scrubbed(run, text).strip()[:limit])


def _repo(run: Run[Any]) -> str:
    """Return the repository that findings are filed in, or nothing while the workflow runs in shadow."""
    spec: FilingSpec = run.spec
    if not spec.is_live(run.name, run.env):
        return ""
    if not spec.repo:
        raise InputError(f'{run.name} is live, but has no `repo`: set it to the "owner/name" on GitHub.')
    return spec.repo


def earlier(run: Run[Any]) -> dict[str, Proposal]:
    """This workflow's findings by key, whatever became of them."""
    return {
        each.key: each
        for each in run.store.proposals.find(workflow=run.name)
        if isinstance(each.effect, Issue)
    }


def offer(run: Run[Any], key: str, title: str, body: str, evidence: str) -> Proposal:
    """Propose an issue. `title` and `body` are filed as they are, so their parts must have been scrubbed."""
    name = digest(key)
    if len(one_line(title, TITLE + 1)) > TITLE:  # two titles that are cut short must not become one
        title = f"{one_line(title, TITLE - 9)} ({name[:6]})"
    marker = f"<!-- jumar:{name} -->"
    issue = Issue(repo="", title=one_line(title), body=f"{visible(body)}\n\n{marker}\n", marker=marker)
    return _offer(run, Proposal(key=key, title=issue.title, body=evidence), issue)


def release(run: Run[Any]) -> None:
    """Once the workflow is live, offer what it found in shadow. No agent is asked again."""
    if _repo(run):
        for old in earlier(run).values():
            if old.status == ProposalStatus.SHADOW and isinstance(old.effect, Issue):
                _offer(run, Proposal(key=old.key, title=old.title, body=old.body), old.effect)


def conclude(run: Run[Any], headline: str, **summary: int) -> Result:
    made = run.store.proposals.find(run_id=run.id)
    lines = [headline, *(f"- {each.id} ({each.status}): {each.title}" for each in made)]
    if any(each.status == ProposalStatus.SHADOW for each in made):
        lines.append(
            "It runs in shadow, so no issue is offered: `jumar show ID` has the text, and `live = true` offers it."
        )
        run.feature(next((each for each in made if each.status == ProposalStatus.PENDING), None))
    return Result("\n".join(lines) + "\n", {"findings": len(made), **summary})


def describe(run: Run[Any]) -> Iterator[str]:
    """Tell `jumar check` whether the workflow is live."""
    if not _repo(run):
        yield "It runs in shadow: issues are kept, and none is offered."
    else:
        yield f"It is live: an approved finding is filed in {run.spec.repo}."
        if not (run.env.get("GITHUB_TOKEN") or run.env.get("GH_TOKEN")):
            yield "Approving one needs GITHUB_TOKEN, which is not set, or a login of gh."


def _offer(run: Run[Any], proposal: Proposal, issue: Issue) -> Proposal:
    spec: FilingSpec = run.spec
    issue, status, flags = replace(issue, repo=spec.repo, labels=spec.labels), ProposalStatus.SHADOW, []
    if _repo(run):
        labels = f", labelled {', '.join(spec.labels)}" if spec.labels else ""
        status, flags = ProposalStatus.PENDING, [f"Approval files this in {spec.repo}{labels}."]
    return run.propose(replace(proposal, status=status, flags=tuple(flags), effect=issue))
