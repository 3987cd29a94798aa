import random

import pytest

from jumar.core.search.metric import NoMetric, read_metric

BLOCK = (
    "step 00950 (99%) | loss: 2.9 | dt: 300ms\r\n---\nval_bpb:          0.997900\npeak_vram_mb:     45060.2\n"
)


@pytest.mark.parametrize(
    ("output", "name", "value"),
    [
        ("warming up\nseed: 3\n12.5\n\n", "", 12.5),
        ("\x1b[1;32m12.5 ms\x1b[0m\r\n", "", 12.5),
        ("10%\r50%\r87.5%", "", 87.5),
        ("   0\n", "", 0),
        ("−1.5e-3 µs/op", "", -0.0015),
        ("1,234,567", "", 1234567),
        ("1,234.5", "", 1234.5),
        ("METRIC ms=12\nelapsed: 3\n3 passed", "", 12),
        ("METRIC total_µs=12\nMETRIC kb=3", "total_µs", 12),
        ("METRIC a=1 b=2", "b", 2),
        ("loss: 3\nloss: 2\nFinished at 12:30", "", 2),
        ("loss=0.5 time=12", "loss", 0.5),
        ("Mean time: 12 ms", "mean time", 12),
        ('log\n{"ms": 12, "ok": true, "name": "x"}\ndone', "", 12),
        ('{\n  "lines": {\n    "pct": 60.5\n  },\n  "n": 3\n}', "lines.pct", 60.5),
        (BLOCK, "val_bpb", 0.9979),
        ("12", "ms", 12),
        ("1m30s", "", 90),
    ],
)
def test_reads(output, name, value):
    assert read_metric(output, name) == value


@pytest.mark.parametrize(
    ("output", "name", "cause"),
    [
        (" \n", "", "nothing"),
        ("3\nnan", "", "nan.*not a finite"),
        ("-Infinity", "", "Infinity.*not a finite"),
        ("1e999", "", "not a finite"),
        ("loss: 3\nloss: NaN", "", "not a finite"),
        ('{"ms": null}', "", "not a finite"),
        ("elapsed: 3\nMETRIC ms=", "", "empty value"),
        ("1,234", "", "ambiguous"),
        ("ms: 12,5", "", "ambiguous"),
        (BLOCK, "", r"several metrics \(val_bpb, peak_vram_mb\)"),
        ("kb: 3\n7", "ms", 'no metric named "ms", only kb'),
        ("12\nall done", "", 'last line is "all done"'),
        ("1.2.3", "", "no number"),
        ("3 passed in 0.12s", "", "no number"),
    ],
)
def test_refuses(output, name, cause):
    with pytest.raises(NoMetric, match=cause):
        read_metric(output, name)


def test_any_float_comes_back_exactly_in_each_form():
    rng = random.Random(0)
    for _ in range(300):
        value = rng.uniform(-1, 1) * 10 ** rng.randint(-20, 20)
        for form in ("%r", "%r ms", "METRIC x=%r", "x: %r", '{"x": %r}'):
            assert read_metric("running\n" + form % value) == value
