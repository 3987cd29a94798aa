"""`jumar check`: what each workflow would do, and what it lacks, with no agent called."""

import os
import shutil
from collections.abc import Iterator

from msgspec import Struct

from jumar.core.config.parser import FILE
from jumar.core.config.profiles import load_profiles
from jumar.core.config.specs import ChainSpec, WorkflowSpec
from jumar.core.errors import InputError, JumarError
from jumar.core.run.billing import billing
from jumar.core.run.programs import described, owner
from jumar.core.run.run import Run
from jumar.core.run.services import Services
from jumar.core.store.progress import counted
from jumar.core.store.runs import RunRecord
from jumar.core.store.table import new_id
from jumar.core.supervisor.problems import problems_of
from jumar.core.supervisor.reader import Reader
from jumar.core.workflows import SPECS, kind_of
from jumar.core.workspace.containment.sandbox import containment, obstacles
from jumar.core.workspace.project import Project

NOT_TRIED = "It reads files outside the project, so it was not tried: `jumar trust` allows that."


class Checked(Struct):
    workflow: str
    kind: str
    notes: list[str] = []
    problems: list[str] = []


def check(jumar: Reader, name: str = "") -> Iterator[Checked]:
    config = jumar.config()
    if faults := [fault for each, fault in config.faults.items() if name in ("", each)]:
        raise InputError("\n".join(map(str, faults)), line=faults[0].line)
    if not config.workflows:
        raise InputError(f"There is no workflow in {FILE} to check: `jumar init` writes a first one.")
    load_profiles(jumar.root)
    jumar.directives()
    project = Project(jumar.root, jumar.project.home)  # its own, since it may lose the filters
    if not jumar.trust_status().given:
        project.git.disable_filters()
    services = Services(project, jumar.store, SPECS)
    shown: set[str] = set()  # the programs that have been printed
    head = project.git.resolve("HEAD")
    try:
        for each in counted(jumar.data, "Checking workflows", [name] if name else config.workflows):
            kind = config.workflow(each).kind
            if spec := services.files.config().workflows.get(each):
                yield _dry_run(services, each, spec, head, shown)
            else:
                yield Checked(each, kind, problems=[NOT_TRIED])
    finally:
        services.close()


def warnings(jumar: Reader) -> list[str]:
    """What is wrong outside the config, such as a directive that reaches no agent."""
    found = problems_of(jumar, jumar.config(), jumar.trust_status())
    return [problem.text for problem in found if problem.source != FILE]


def _dry_run(services: Services, name: str, spec: WorkflowSpec, head: str | None, shown: set[str]) -> Checked:
    """The run that it uses is never stored."""
    record = RunRecord(id=new_id("c"), workflow=name, kind=spec.kind, created=services.store.now())
    kind = None if isinstance(spec, ChainSpec) else kind_of(spec.kind)
    run = Run(services, record, spec, os.environ, services.stop, kind.tables if kind else ())
    checked = Checked(name, spec.kind)
    if head:
        run.head = head
    try:
        env = run.env | {"PWD": str(run.project.root)}
        withheld = {grant.owner for grant in services.files.trust().withheld}
        if f"workflows.{name}" in withheld:
            checked.notes.append("It is tried without what waits for `jumar trust`.")
        agents = {each: run.agent(each) for each in spec.agents() if f"agents.{each}" not in withheld}
        checked.problems += filter(None, (agent.missing(env) for agent in agents.values()))
        for each in dict.fromkeys(spec.agents()):
            said = billing(run, each) if each in agents else "It waits for `jumar trust`."
            checked.notes.append(f"Agent {each}: {said}")
        sandbox = containment(spec.sandbox)
        checked.notes.append(f"Containment: {sandbox or 'none'}.")
        if spec.sandbox and not sandbox and any(agent.needs_sandbox for agent in agents.values()):
            checked.problems.append(obstacles())
        services.files.require_safe(spec)
        config = services.files.config()
        guided = owner(config, spec)
        if services.files.program(guided) and guided.program_file and guided.program_file not in shown:
            shown.add(guided.program_file)
            checked.notes += described(services.project.root, config, guided.program_file)
        for line in kind.check(run) if kind else ():
            checked.notes.append(line)
    except JumarError as error:
        checked.problems.append(str(error))
    finally:
        run.trace.close()
        services.store.runs.forget_steps(record.id)
        shutil.rmtree(services.store.runs.folder(record.id), ignore_errors=True)
    return checked
