import pytest

from jumar.core.errors import InputError
from jumar.core.interchange.fixtures import Fixture, parse_fixtures, without_answers
from tests.formats.samples import real

ROWS = ['{"input": "a, \\"b\\"\\nc", "expected": 4}', '{"Input": "# é", "expected": "x"}']


@pytest.mark.parametrize(
    "text",
    [
        "\n\n".join([*ROWS, ROWS[0]]),
        f"[\n{ROWS[0]},\n{ROWS[1]}\n]",
        f'{{"fixtures": [\n{ROWS[0]},\n{ROWS[1]}\n]}}',
        f'{{"fixtures": [\n{ROWS[0]}\n,{ROWS[1]}\n]}}',
        'input,expected\n"a, ""b""\nc",4\n# é,x\n',
        '\ufeffMy cases\r\nid;Expected;INPUT\r\n1;4;"a, ""b""\r\nc"\r\n;;\r\n2;x;# é',
        'input\texpected\n"a, ""b""\nc"\t4\n# é\tx\n',
    ],
)
def test_each_format_gives_the_same_fixtures(text):
    found = [Fixture(each.input, each.expected) for each in parse_fixtures(text, "f")]
    assert found == [
        Fixture('a, "b"\nc', "4"),
        Fixture("# é", "x"),
    ]


def test_an_id_follows_the_content():
    assert Fixture("a", "b").id == Fixture("a", "b").id
    assert len({Fixture("a", "b").id, Fixture("a", "c").id, Fixture("ab", "").id}) == 3


def test_inputs_alone_and_structured_values():
    assert parse_fixtures('{"id": 1, "input": [{"a": "é"}]}', "f") == [
        Fixture('[{"a": "é"}]', "", '{"id": 1}')
    ]
    assert parse_fixtures("input\nHello there\n", "f") == [Fixture("Hello there")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text,label\na,b\n", 'no column "input"'),
        ("input,answer\na,b\n", 'no column "expected", only input, answer'),
        ("input,expected\n", "no fixtures"),
        ("input,expected\nHello, you,b\n", "line 2: the row has more cells"),
        ('input,expected\na,b\n"c,d\n', "line 3: a quotation mark"),
        ("input,expected\n,b\n", 'line 2: the row has no "input"'),
        (ROWS[0] + '\n{"input": "a"}', 'line 2: the row has no "expected"'),
        (ROWS[0] + '\n{"input": "a', "line 2: this is not valid JSON"),
        ('["a"]', "item 1: this is not an object"),
    ],
)
def test_no_row_is_skipped_in_silence(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_fixtures(text, "f")


def test_other_columns_make_a_row_of_its_own_but_remarks_do_not():
    rows = "id,input,expected,Must Say,event.path\n1,a,b,x,p\n2,a,b,x,p\n3,a,b,y,q\n"
    found = parse_fixtures(rows, "f")
    assert [(each.columns["must_say"], each.event) for each in found] == [
        ("x", {"path": "p"}),
        ("y", {"path": "q"}),
    ]


@pytest.mark.parametrize(
    "text",
    [
        'id,input,expected,hint\n1,"a, b",gold,clue\n',
        "id\tinput\texpected\thint\n1\ta, b\tgold\tclue\n",
        '{"id": 1, "input": "a, b", "expected": "gold", "hint": "clue"}',
        '[{"id": 1, "input": "a, b", "expected": "gold", "hint": "clue"}]',
    ],
)
@pytest.mark.parametrize("others", [False, True])
def test_a_file_without_its_answers_keeps_its_format_and_its_inputs(text, others):
    blank = without_answers(text, "f", "input", "expected", others=others)
    assert ("gold" in blank, "clue" in blank, blank[0]) == (False, not others, text[0])
    assert [each.input for each in parse_fixtures(blank, "f")] == ["a, b"]


def test_banking77():
    fixtures = parse_fixtures(real("banking77-test.csv"), "f", input="text", expected="category")
    assert len(fixtures) == 3079  # of 3,080: two differ only in the space around them
    assert len({fixture.expected for fixture in fixtures}) == 77
