import json

import pytest

from jumar.core.config.chain_file import ChainFile, parse_chain
from jumar.core.config.directives import directive_for, load_directives, parse_directives
from jumar.core.config.profiles import load_profiles, set_profile
from jumar.core.errors import InputError
from jumar.core.interchange.record import Friction, Record, parse_record
from jumar.core.interchange.routing import parse_routing, render_routing


def test_directives_reach_all_then_the_role_then_the_workflow(tmp_path):
    assert load_directives(tmp_path) == {}
    written = '{"scout": ["a", "b"], "judge": "j", "All": "café", "coder": "c", "experiments": null}'
    (tmp_path / "directives.json").write_text(written)
    directives = load_directives(tmp_path)
    assert directive_for(directives, "judge", "scout") == "café\n\nj\n\na\nb"
    assert directive_for(directives, "judge", "judge") == "café\n\nj"


def test_a_chain():
    assert parse_chain('{"passOutput": true, "steps": [{"workflow": "a"}, "b"]}') == ChainFile(
        ["a", "b"], True
    )
    assert parse_chain('{"steps": ["a"]}') == ChainFile(["a"], False)


def test_setting_a_profile_changes_one_value(tmp_path):
    assert load_profiles(tmp_path) == {}
    before = json.dumps(
        {"b": {"agent": "big", "why": "é"}, "a.x": {"agent": "big"}}, indent=4, ensure_ascii=False
    )
    after = set_profile(before, "a.x", "small")
    assert after == '"small"'.join(before.rsplit('"big"', 1)) + "\n"
    (tmp_path / "task-profiles.json").write_text(set_profile(after, "new", "local"))
    assert load_profiles(tmp_path) == {"b": "big", "a.x": "small", "new": "local"}
    assert json.loads(set_profile("", "a", "b")) == {"a": {"agent": "b"}}


def test_routing_is_written_as_it_was_read():
    tracks = {
        "r": {"weight": 39, "champion": "1.md", "candidate": "2.md"},
        "s": {"weight": 0.5, "champion": "3.md"},
    }
    text = json.dumps({"candidate_share": 0.2, "tracks": tracks}, indent="\t").replace("\n", "\r\n") + "\r\n"
    assert parse_routing(text).tracks["r"].candidate == "2.md"
    assert render_routing(parse_routing(text), like=text) == text


def test_a_record_as_an_agent_writes_it():
    text = """```json
{"ticket": 7, "outcome": "Success", "pr": "#12", "errors": null, "cost_usd": "0.5", "mood": "fine",
 "friction": [{"file": "a.md", "note": "stale"}, {"file": "b.md", "note": null}], "read": [null]}
```"""
    assert parse_record(text) == Record(
        "7", "success", 12, friction=[Friction("a.md", "stale"), Friction("b.md")], cost_usd=0.5
    )


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (parse_directives, '{"all": {"a": 1}}', '"all" must be a text'),
        (parse_directives, '["be brief"]', "Expected `object`"),
        (parse_chain, '{"steps": []}', "1 to 1,000 steps"),
        (parse_chain, '{"passOuput": true, "steps": ["a"]}', "unknown field `passOuput`"),
        (lambda text: set_profile(text, "a", "b"), '{"scout": "local"}', '"scout" must be like'),
        (lambda text: set_profile(text, "a", "b"), '{"scout": {"agnet": "x"}}', 'no "agent"'),
        (parse_routing, '{"tracks": {}}', "no track"),
        (parse_routing, '{"candidate_share": 20, "tracks": {}}', "<= 1.0 at `candidate_share`"),
        (parse_routing, '{"tracks": {"a": {"champion": "x", "weight": "nan"}}}', "weight"),
        (parse_routing, '{"tracks": {"a": {"champion": "x", "candidate": "x"}}}', "is its champion"),
        (parse_record, '{"ticket": "t", "outcome": "ok"}', '"success" or "failure"'),
        (parse_record, '{"outcome": "failure"}', "missing required field `ticket`"),
        (parse_record, '{"ticket": "t", "outcome": "success", "integrety": ["x"]}', 'write "integrity"'),
        (parse_record, '{"ticket": "t", "outcome": "success", "cost_usd": -1}', "cost_usd"),
    ],
)
def test_faults_are_named(parse, text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)
