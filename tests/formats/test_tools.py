"""The files in tools/ are what the tools printed, but for paths and the description of the machine."""

from pathlib import Path

import pytest

from jumar.core.search.reading.amounts import convert
from jumar.core.search.reading.metric import NoMetric, Printout


def sample(name):
    return (Path(__file__).parent / "tools" / name).read_bytes().decode()


def read(text, name="", stderr=""):
    printout = Printout(text, stderr)
    return printout.metrics(shape := printout.shape(name)), shape


@pytest.mark.parametrize(
    ("file", "unit", "values"),
    [
        ("hyperfine.txt", "ms", [14.3]),
        ("hyperfine-once.txt", "ms", [11.8]),
        ("hyperfine-two.txt", "ms", [13.2, 1101]),
        ("hyperfine.json", "ms", [11.3725]),
        ("pytest-benchmark.txt", "ns", [541.3, 865335.9996]),
        ("pytest-benchmark-one.txt", "us", [892.0805]),
        ("pytest-benchmark.json", "us", [892.0805]),
        ("timeit.txt", "ns", [454]),
        ("criterion.txt", "ns", [28368, 29.412]),
        ("libtest.txt", "ns", [6319.37]),
        ("go.txt", "ns", [(110.9 * 98.58) ** 0.5, (30.26 * 32.03) ** 0.5]),
        ("google.txt", "ns", [7.73, 88.7]),
        ("google-repeated.txt", "ns", [(8.89 * 5.63) ** 0.5, (66.5 * 64.8) ** 0.5]),
        ("google.json", "ns", [6.033, 67.7994]),
        ("vitest.txt", "s", [1 / 14516314.44, 1 / 18593.51]),
        ("vitest.json", "s", [1 / 14516314.44, 1 / 18593.51]),
        ("coverage.txt", "%", [67]),
        ("pytest-cov.txt", "%", [67]),
        ("coverage.json", "%", [66.6667]),
        ("jest.txt", "%", [80]),
        ("jest-summary.txt", "%", [80]),
        ("jest.json", "%", [80]),
    ],
)
def test_a_tools_result_is_read_with_no_setting(file, unit, values):
    metrics, shape = read(sample(file))
    assert [convert(metrics[name], unit) for name in shape.cases or [shape.key]] == pytest.approx(
        values, 1e-4
    )
    assert convert(metrics[shape.key], unit) == pytest.approx((values[0] * values[-1]) ** 0.5, 1e-4)
    assert shape.is_time == (unit != "%")


@pytest.mark.parametrize("file", ["time.txt", "time-v.txt", "time-p.txt", "time-bash.txt"])
def test_time_is_read_from_standard_error_and_never_mistaken_for_the_programs_number(file):
    metrics, shape = read("working\n", stderr=sample(file))
    assert (shape.key, metrics["elapsed"].value) == ("elapsed", pytest.approx(0.2, 0.01))
    for name in ("", "seconds"):
        with pytest.raises(NoMetric, match='set `metric` to "elapsed"'):
            read("42\n", name, sample(file))
    assert read("42\n", "elapsed", sample(file))[1].key == "elapsed"
    assert read("42\n", "value", sample(file))[0]["value"].value == 42
    assert Printout("42\n", sample(file)).shape("", "time make && ./score").key == "value"


@pytest.mark.parametrize("file", ["pytest-benchmark.txt", "pytest-benchmark-one.txt", "go.txt", "jest.txt"])
def test_no_break_spaces_read_as_spaces(file):
    assert read(sample(file).replace(" ", "\xa0")) == read(sample(file))


def test_time_with_a_format_of_its_own():
    command = "/usr/bin/time -f %e ./work"
    assert Printout("done\n", "0.52\n").shape("", command).line == "0.52"
    with pytest.raises(NoMetric, match='set `metric` to "stderr"'):
        Printout("42\n", "0.52\n").shape("", command)
    assert Printout("42\n", "0.52\n").shape("stderr", command).line == "0.52"


@pytest.mark.parametrize(
    ("file", "name", "value"),
    [
        ("hyperfine.json", "results.0.mean", 0.0113725),
        ("go.txt", "BenchmarkRepeat.allocs", 1),
        ("pytest-benchmark-one.txt", "mean", 896.7227),
        ("criterion.txt", "fib 20", 28.368),
        ("jest.txt", "branches", 75),
        ("jest.err", "Time", 0.438),
        ("time.txt", "peak_kb", 1656),
    ],
)
def test_metric_names_another_of_a_tools_figures(file, name, value):
    metrics, shape = read(sample(file), name)
    assert metrics[shape.key].value == pytest.approx(value, 1e-4)


@pytest.mark.parametrize(
    ("file", "values"),
    [
        ("trainer.txt", {"loss": 0.6025, "eval_loss": 0.5613, "train_loss": 0.6526, "eval_runtime": 0.02}),
        ("keras.txt", {"loss": 0.6035, "val_loss": 0.6744, "accuracy": 0.7083, "val_accuracy": 0.5625}),
        ("keras-lines.txt", {"loss": 0.6035, "val_loss": 0.6744}),
        ("lightning.txt", {"train_loss": 0.655, "val_loss": 0.659, "test_loss": 0.6586480140686035}),
    ],
)
def test_a_training_log_gives_the_last_value_of_the_metric_that_is_named(file, values):
    assert {name: read(sample(file), name)[0][name].value for name in values} == values
    with pytest.raises(NoMetric, match="choose one with `metric`"):
        read(sample(file))


@pytest.mark.parametrize("name", ["loss", "train_loss", "eval_loss"])
def test_a_training_that_diverges_has_no_number_though_its_log_says_0(name):
    _, shape = read(sample("trainer.txt"), name)
    diverged = sample("trainer-diverged.txt")
    without_eval = "".join(line for line in diverged.splitlines(True) if "eval_" not in line)
    for text in (diverged, without_eval):
        with pytest.raises(NoMetric):
            Printout(text).metrics(shape)
    overflow = Printout(sample("trainer.txt").replace("'0.8571'", "'inf'"))  # usual in half precision
    assert name in overflow.metrics(shape)


def test_every_benchmark_of_the_baseline_must_be_there_as_often():
    text = sample("google.txt")
    _, shape = read(text)
    *rest, slowest = text.splitlines(keepends=True)
    with pytest.raises(NoMetric, match='no longer prints "BM_Copy/4096'):
        Printout("".join(rest)).metrics(shape)
    with pytest.raises(NoMetric, match="2 times"):
        Printout(text + slowest.replace("88.7", "1.00")).metrics(shape)
    added = Printout(text + slowest.replace("4096", "1").replace("88.7", "1.00"))
    assert added.metrics(shape) == read(text)[0]


def test_a_command_that_hyperfine_times_may_hold_the_seed():
    _, shape = read(text := sample("hyperfine.txt"))
    assert Printout(text.replace("sleep 0.01", "sleep 0.02")).metrics(shape)[shape.key].value == 14.3
