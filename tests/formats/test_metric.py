import random
import time
from contextlib import suppress

import pytest

from jumar.core.search.reading.metric import NoMetric, Printout, value_in
from tests.formats.samples import read_metric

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


def after(baseline, candidate, name=""):
    """The candidate's metric, read as the baseline fixed it."""
    shape = Printout(baseline).shape(name)
    return Printout(candidate).metrics(shape)[shape.key].value


def log(steps, line):
    return "".join(line % {"step": step, "loss": 1 / step} + "\n" for step in range(1, steps + 1))


@pytest.mark.parametrize(
    ("baseline", "candidate", "name", "value"),
    [
        ("work: 600ms", "work: 1.1s", "", 1100),
        ("980K", "1.5M", "", 1536),
        ("980 kB", "1.5 MB", "", 1500),
        ("time: 59s", "time: 1m 5s", "", 65),
        ("time: 900 ± 5 ms", "time: 1.1 ± 0.1 s", "", 1100),
        ("speed: 2 it/s", "speed: 4 s/it", "", 0.25),
        ("2 errors", "1 error", "", 1),
        ("3 errors\n12 warnings", "2 errors\n11 warnings", "errors", 2),
        ("loss: 0.5", "loss: tensor(0.4, device='cuda:0')", "", 0.4),
        ("loss: 0.6\nloss: 0.5", "loss: 0.4\nloss: 0.9 (best 0.4)", "", 0.9),
        ("loss: 0.5", '{"loss": 2.3}\nloss: 0.4', "", 0.4),
        ("seed: 42\nstep 9 | loss 0.31", "seed: 42\nstep 9 | loss 0.3", "loss", 0.3),
        ('{"results": [{"mean": 0.25}]}', '{"results": [{"mean": 0.2}]}', "results.0.mean", 0.2),
        ("{'eval_loss': 0.4, 'epoch': 1.0}", "{'eval_loss': np.float64(0.3), 'epoch': 2.0}", "", 0.3),
        ('{"score": 1, "error": null}', '{"score": 2, "error": ""}', "score", 2),
        ('{"score": 1, "ok": false}', '{"score": 2, "ok": false}', "", 2),
        ("METRIC score=1", "METRIC score=2\n99", "", 2),
    ],
)
def test_a_candidate_is_read_as_the_baseline_was(baseline, candidate, name, value):
    assert after(baseline, candidate, name) == value


@pytest.mark.parametrize(
    ("baseline", "candidate", "cause"),
    [
        ("work: 600ms", "work: 1.1", "cannot be converted"),
        ("work: 600ms", "work: 3 MB", "cannot be converted"),
        ("work: 600ms", "work: 1 200 ms", "no number"),
        ("loss: 0.5", "loss: 0.4\nloss: tensor(nan)", "not a finite"),
        ("loss: 0.6\nloss: 0.5", "loss: 0.4\nloss: diverged", "not a finite"),
        ("{'loss': 0.5}", "{'loss': 0.4}\n{'loss': nan}", "not a finite"),
        ('{"loss": 0.5}', '{"loss": 0.4}\n{"loss": 0.', "not a finite"),
        ("loss: 0.5", "loss: 0.4\nloss: 0.9 (best 0.4)", "2 times"),
        ("METRIC score=1", "METRIC score=1\nMETRIC score=99", "2 times"),
        ("5", "5\n99", "2 times"),
        ("step 1 | loss 0.9\nloss: 0.5", "step 1 | loss 0.1", "a part of a line"),
        ("loss: 0.5", "steps: 3", "no longer prints"),
        ("12", "12\n3 warnings", "no longer prints"),
        ('{"score": 5}', '{"score": 0, "error": "no input"}', "failure: error=no input"),
        ('{"score": 5}', '{"score": 0, "status": "failed"}', "failure"),
    ],
)
def test_a_candidate_that_does_not_fit_the_baseline_has_no_number(baseline, candidate, cause):
    with pytest.raises(NoMetric, match=cause):
        after(baseline, candidate)


@pytest.mark.parametrize(
    ("output", "name", "cause"),
    [
        ("seed: 42\nstep 9 | loss 0.31", "", "seed, loss"),
        ("width: 42\nstep 9 | loss 0.31", "", "width, loss"),
        ("Snapshots:   0 total\nTime:        4.2 s, estimated 5 s", "", "Snapshots, Time"),
        ("3 errors\n12 warnings", "", "errors, warnings"),
        ("12 warnings", "errors", "only warnings"),
        ("accuracy: 0.91\n2 warnings", "", "accuracy, warnings"),
        ('{"score": 0, "error": "no input"}', "", "failure"),
    ],
)
def test_a_baseline_that_leaves_doubt_is_refused(output, name, cause):
    with pytest.raises(NoMetric, match=cause):
        read_metric(output, name)


@pytest.mark.parametrize(
    "line",
    [
        "step %(step)d | loss %(loss)r | lr 1e-3",
        "step %(step)05d (9.9%%) | loss: %(loss)r | dt: 300ms",
        "iter %(step)d: loss %(loss)r, time 20.1ms",
        "epoch=%(step)d loss=%(loss)r",
        "2027-01-01 12:00:00 INFO epoch %(step)d loss: %(loss)r",
        "{'loss': %(loss)r, 'epoch': %(step)d}",
        "{'loss': '%(loss)r', 'epoch': '%(step)d'}",
        '{"step": %(step)d, "loss": %(loss)r}',
        "Epoch %(step)d: 50%%|##  | 5/10 [00:01<00:01, 4.2it/s, loss=%(loss)r]",
    ],
)
def test_a_training_log_may_have_more_or_fewer_steps(line):
    for before, now in ((1, 4), (8, 2), (2, 1)):
        assert after(log(before, line), log(now, line), "loss") == 1 / now
    assert value_in(log(4, line).splitlines()[-1], "loss") == 0.25


def test_no_change_of_unit_or_format_turns_a_loss_into_a_gain():
    rng, read = random.Random(0), 0
    families = [
        {"ns": 1e-9, "µs": 1e-6, "us": 1e-6, "ms": 1e-3, "s": 1, "seconds": 1, "min": 60},
        {"B": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30},
        {"K": 2**10, "M": 2**20, "G": 2**30},
        {"B/s": 1, "kB/s": 1e3, "KiB/s": 2**10},
    ]
    forms = ["%s", "x: %s", "x = %s (best 1)", "METRIC x=%s", "a=1 x=%s", "step 3 | x %s", '{"x": "%s"}']
    numerals = ["{!r}", "{:.12e}", "{:,.12f}", "{:_.12f}", "tensor({!r})"]

    def printed(value, units, form, numeral):
        unit = rng.choice(list(units))
        return form % (numeral.format(value / units[unit]) + rng.choice(["", " "]) + unit)

    for _ in range(1500):
        units, form, level = rng.choice(families), rng.choice(forms), 10 ** rng.uniform(0, 6)
        worse = level * rng.uniform(1.001, 3)
        other = rng.choice([units, units, units, rng.choice(families)])
        changed = rng.choice([form, form, rng.choice(forms)])
        baseline = printed(level, units, form, "{!r}")
        candidate = printed(worse, other, changed, rng.choice(numerals))
        before = after(baseline, baseline, "x")
        with suppress(NoMetric):
            ratio = after(baseline, candidate, "x") / before
            assert other is units, (baseline, candidate)
            assert ratio == pytest.approx(worse / level, 2e-3), (baseline, candidate)
            read += 1
    assert read > 500


@pytest.mark.parametrize(
    "piece", ["a ", "1", "1 s ", "{\n", "{'", "x=1 ", "a: (", "a 1 ns ", " ", "Benchmark"]
)
def test_reading_is_linear_in_the_output(piece):
    def seconds(size):
        text = (piece * (size // len(piece)) + "x\n") * (16_000 // size)
        began = time.process_time()
        Printout(text * 2)
        return time.process_time() - began

    assert seconds(1900) < 5 * seconds(100) + 0.1


@pytest.mark.parametrize(
    "line", ["step 3 | loss nan", "step 3 | loss -inf | lr 0.1", "loss NaN", "loss: nan"]
)
def test_a_progress_line_may_give_no_finite_value(line):
    assert str(value_in(line, "loss")) == "nan"


@pytest.mark.parametrize("line", ["step 3 | val_loss nan", "loss info follows", "loss nan-safe"])
def test_other_words_after_the_name_are_no_value(line):
    assert value_in(line, "loss") is None
