"""A real model drives a real loop: SmolLM2-135M-Instruct speeds up small functions under a guard.

The first run installs what it lacks into .peers/: llama.cpp from conda-forge, which needs micromamba unless
`llama-server` is on the PATH, and the model (270 MB) from Hugging Face.

    python -m tests.bench.local_model
    python -m tests.bench.local_model --serve    # only serve it
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support import Repo

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PEERS = Path(__file__).resolve().parents[2] / ".peers"

# name: the slow code, a large input, and inputs on which a new version must agree with it
FUNCTIONS = {
    "total": (
        "def total(numbers):\n    result = 0\n    for i in range(len(numbers)):\n"
        "        result = result + numbers[i]\n    return result\n",
        "list(range(20000))",
        "[[], [5], [1, 2, 3], [-4, 4, 9, 9]]",
    ),
    "largest": (
        "def largest(numbers):\n    return sorted(numbers)[-1]\n",
        "[i * 7919 % 10007 for i in range(10000)]",
        "[[5], [1, 3, 2], [-4, -9], [7, 7, 1]]",
    ),
    "has_duplicates": (
        "def has_duplicates(items):\n    for item in items:\n        if items.count(item) > 1:\n"
        "            return True\n    return False\n",
        "list(range(400))",
        "[[], [1], [1, 2, 1], [3, 2, 1], ['a', 'b', 'b']]",
    ),
    "reverse": (
        "def reverse(text):\n    result = ''\n    for letter in text:\n        result = letter + result\n"
        "    return result\n",
        "'abc' * 3000",
        "['', 'a', 'abc', 'hello world']",
    ),
    "fibonacci": (
        "def fibonacci(n):\n    if n < 2:\n        return n\n"
        "    return fibonacci(n - 1) + fibonacci(n - 2)\n",
        "20",
        "list(range(15))",
    ),
    "count_unique": (
        "def count_unique(items):\n    seen = []\n    for item in items:\n        if item not in seen:\n"
        "            seen.append(item)\n    return len(seen)\n",
        "list(range(600))",
        "[[], [1], [1, 2, 1], [3, 2, 1], ['a', 'b', 'b']]",
    ),
}
BENCH = """\
import time
from slow import {name}

argument, start = {large}, time.process_time()
{name}(argument)
print((time.process_time() - start) * 1e6)
"""
GUARD = """\
import slow

{code}
for argument in [*{cases}, {large}]:
    expected = {name}(argument)
    assert slow.{name}(argument) == expected, "a wrong answer"
"""
CONFIG = """\
[agents.local]
use = "model"
model = "smollm2"
base_url = "{url}"
max_tokens = 200
temperature = 0.7

[workflows.speed]
kind = "optimize"
goal = "Make the function {name} faster"
scope = ["slow.py"]
verify = "{python} bench.py"
guard = "{python} check.py"
direction = "lower"
verify_timeout = "10s"
agent = "local"
"""


def convert(folder, target):
    """Write the published weights in the file format that llama.cpp reads."""
    install = [sys.executable, "-m", "pip", "install", "-q", "--upgrade", "--target", folder / "packages"]
    subprocess.run([*install, "gguf", "huggingface_hub"], check=True, stdout=sys.stderr)
    sys.path.insert(0, str(folder / "packages"))
    import gguf
    import numpy
    from huggingface_hub import snapshot_download

    source = Path(snapshot_download(MODEL, local_dir=folder, allow_patterns=["*.json", "model.safetensors"]))
    config, tokenizer, chat = (
        json.loads((source / f"{name}.json").read_text())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, special = (
        tokenizer["model"]["vocab"],
        {token["content"] for token in tokenizer["added_tokens"]},
    )
    tokens, kinds = sorted(vocabulary, key=vocabulary.get), gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if token in special else kinds.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    raw = (source / "model.safetensors").read_bytes()
    start = 8 + int.from_bytes(raw[:8], "little")
    index = json.loads(raw[8:start])
    index.pop("__metadata__", None)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, entry in index.items():
        low, high = (start + offset for offset in entry["data_offsets"])
        # A bfloat16 is the upper half of a float32.
        weights = (
            (numpy.frombuffer(raw[low:high], "<u2").astype("<u4") << 16).view("<f4").reshape(entry["shape"])
        )
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbours, not halves
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def llama_server():
    own = PEERS / "llama"
    if found := shutil.which("llama-server") or shutil.which(own / "bin/llama-server"):
        return found
    if not shutil.which("micromamba"):
        sys.exit("Install llama.cpp, or micromamba to have it installed.")
    create = ["micromamba", "create", "-q", "-y", "-p", own, "-c", "conda-forge", "llama.cpp=*=cpu*"]
    subprocess.run(create, check=True, stdout=sys.stderr)
    return own / "bin/llama-server"


@contextmanager
def serving(folder=PEERS / "smollm2", port=0):
    """The base URL of the model, on loopback and one thread."""
    weights = folder / "smollm2.gguf"
    if not weights.exists():
        convert(folder, folder / "partial.gguf")
        (folder / "partial.gguf").rename(weights)
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --threads-batch 1 --parallel 1 --ctx-size 8192"
    with subprocess.Popen([llama_server(), "--model", weights, "--log-disable", *options.split()]) as server:
        try:
            while not _healthy(port):
                if server.poll() is not None:
                    sys.exit("llama-server did not start.")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.terminate()


def _healthy(port):
    with suppress(OSError), urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
        return True
    return False


def optimize(name, url, attempts, folder):
    """Print one row of the table, and return the attempts' statuses and the code that was kept."""
    code, large, cases = FUNCTIONS[name]
    words = {"name": name, "code": code, "large": large, "cases": cases, "url": url, "python": sys.executable}
    files = {"bench.py": BENCH, "check.py": GUARD, "jumar.toml": CONFIG}
    repo = Repo(folder / name).commit({"slow.py": code} | {k: v.format_map(words) for k, v in files.items()})
    run = repo.json("run", "speed", "--iterations", attempts)
    statuses = Counter(each["status"] for each in repo.json("history", "speed")["attempts"][1:])
    repo.jumar("stop")
    print(f"| {name} | {run['baseline']:.0f} | {run['best']:.0f} | {_counted(statuses)} |", flush=True)
    return statuses, repo.git("show", f"{run['branch']}:slow.py") if run["kept"] else ""


def _counted(statuses):
    return ", ".join(f"{count} {status}" for status, count in statuses.most_common())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", type=int, nargs="?", const=8080, metavar="PORT")
    parser.add_argument("--attempts", type=int, default=6)
    options = parser.parse_args()
    with serving(port=options.serve or 0) as url, tempfile.TemporaryDirectory() as scratch:
        if options.serve:
            input(f"Serving {url}; press Enter to end. ")
            return
        os.environ["JUMAR_HOME"] = f"{scratch}/home"
        print("| Function | Before, µs | After, µs | Attempts |\n|---|---|---|---|")
        results = [optimize(name, url, options.attempts, Path(scratch)) for name in FUNCTIONS]
        print(f"| all | | | {_counted(sum((statuses for statuses, _ in results), Counter()))} |")
        for code in filter(None, (code for _, code in results)):
            print(f"\nKept:\n\n```python\n{code}\n```")


if __name__ == "__main__":
    main()
