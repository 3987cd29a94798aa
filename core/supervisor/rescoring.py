"""A second score for a run: the operator's own, or its judge's."""

from collections.abc import Iterable
from contextlib import suppress

from jumar.core.errors import InputError
from jumar.core.program.parser import load_program
from jumar.core.run.judge import checked_scores
from jumar.core.run.programs import criteria_versions, owner
from jumar.core.run.retry import Objection
from jumar.core.store.judgings import INTAKE, RESCORE
from jumar.core.store.messages import StartRun
from jumar.core.store.runs import RunRecord
from jumar.core.store.scores import JUDGE, OPERATOR, Evaluations, Scored, scored
from jumar.core.supervisor.reader import Reader
from jumar.core.text import one_line
from jumar.core.workflows.evaluate.spec import EvaluateSpec

NOTE = 4000  # characters


class Rescoring:
    """One run, named by its id, by its workflow if it is the latest, or by the id of an imported score."""

    def __init__(self, jumar: Reader, id: str) -> None:
        self.jumar, self.table = jumar, Evaluations(jumar.store.db)
        found = self.table.last(run_id=id)
        self.run = jumar.store.runs.get(id) if found else _ended(jumar, id)
        if self.run and not found:
            run, time = self.run, self.run.started or self.run.created
            found = self.table.last(run_id=run.id) or scored(
                run.workflow, run.id, time, {}, status=run.status
            )
        assert found
        self.standing: Scored = found
        specs = jumar.config_in_force().workflows.items()
        self.judges = {
            name: spec for name, spec in specs if isinstance(spec, EvaluateSpec) and spec.of == found.workflow
        }

    def require_criteria(self) -> dict[str, str]:
        """The criteria that the run can be scored on, each with its version if that is known."""
        found = dict.fromkeys(self.standing.scores, "")
        for spec in self.judges.values():
            with suppress(InputError):
                path = owner(self.jumar.config_in_force(), spec).program_file
                found |= criteria_versions(load_program(self.jumar.root / path)) if path else {}
        if not found:
            raise InputError(
                f"{self.standing.workflow} has no criteria: add an evaluate workflow that is `of` it."
            )
        return found | self.standing.criteria

    def correct(
        self, scores: Iterable[tuple[str, float | str]], note: str = "", *, agree: bool = False
    ) -> Scored:
        """Record the operator's scores, and return those that now count. With `agree`, the others are confirmed."""
        self.jumar.engine.require_writable()
        run, criteria = self.standing, self.require_criteria()
        if len(note) > NOTE:
            raise InputError(f"The note is past the limit of {NOTE:,} characters: shorten it.")
        try:
            given = checked_scores(((name, _number(name, value)) for name, value in scores), criteria)
        except Objection as error:
            raise InputError(str(error)) from None
        if not (given := (run.scores if agree else {}) | given):
            raise InputError(
                f"There is no score to record: give one, as in `--set {next(iter(criteria))}=0.9`."
            )
        row = scored(
            *run.subject,
            given,
            status=run.status,
            notes=note.strip().encode(errors="replace").decode(),
            author=OPERATOR,
            criteria={name: criteria[name] for name in given if criteria[name]},
            weak=tuple(name for name in run.weak if given.get(name, 2) <= run.scores[name]),
            work=str((self.run and self.run.finished) or ""),
        )
        with self.jumar.store.write():
            self.table.append(row, self.jumar.store.now())
            self.jumar.store.event(
                "scores.corrected", workflow=run.workflow, subject=run.run_id, scores=given
            )
        return self.counting()

    def request(self, judge: str = "") -> StartRun:
        """The request for a run of the evaluate workflow `judge`, by default the one whose scores count."""
        store, id, workflow = self.jumar.store, self.standing.run_id, self.standing.workflow
        if not self.judges:
            raise InputError(f"No evaluate workflow scores {workflow}: add one, or give your own score.")
        if judge and judge not in self.judges:
            raise InputError(
                f"{one_line(judge)!r} does not score {workflow}: name {' or '.join(self.judges)}."
            )
        if not (self.run and (store.runs.transcripts(id) or store.chains.get(id))):
            raise InputError(f"Run {id} has no transcript here for a judge to read: give your own score.")
        author = self.standing.author.removeprefix(JUDGE)
        name = judge or (author if author in self.judges else min(self.judges))
        return StartRun(name, event={RESCORE: id})

    def counting(self) -> Scored:
        """The scores that count now."""
        return self.table.last(workflow=self.standing.workflow, run_id=self.standing.run_id) or self.standing


def _ended(jumar: Reader, id: str) -> RunRecord:
    run = jumar.find_run(id)
    if run.kind == INTAKE:
        raise InputError(f"Run {run.id} only took in chats: `jumar runs {run.workflow}` lists those.")
    if run.active:
        raise InputError(f"Run {run.id} has not ended: score it when it has.")
    return run


def _number(name: str, value: float | str) -> float:
    try:
        return float(value)
    except ValueError:
        raise InputError(
            f'"{one_line(name)}" needs a score from 0 to 1, not {one_line(str(value))!r}.'
        ) from None
