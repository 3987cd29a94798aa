"""Made-up failures: each cause is written with fresh ids, times and paths every time."""

import random
import uuid
from datetime import datetime, timedelta


def night(seed, failures=500):
    """A log with this many failures from five causes, among lines that are fine."""
    dice, lines = random.Random(seed), []

    def word():
        return "".join(dice.choices("abcdefghijklmnopqrstuvwxyz", k=dice.randint(4, 9)))

    for number in range(failures):
        time = datetime(2027, 1, 1) + timedelta(seconds=dice.randrange(30_000_000))
        id, path, n = uuid.UUID(int=dice.getrandbits(128)), f"/srv/{word()}/{word()}", dice.randrange(10**6)
        causes = (
            f"{time} ERROR [req-{id.hex[:4]}] Timeout after {n / 7:.1f} "
            f"{dice.choice(['ms', 'seconds'])} on 10.0.{n % 255}.1:5432",
            f'{time} ERROR job {n} crashed\nTraceback (most recent call last):\n  File "{path}.py", line {n}, in load\n'
            f"    total = row['price']\nKeyError: 'price'",
            f'{{"ts": "{time.isoformat()}", "level": "error", "msg": "upload {id} got HTTP 503", "path": "{path}"}}',
            f"{time:%b %d %H:%M:%S} web{n % 9} app[{n}]: "
            f"cannot open '{path}/my notes.csv': write failed on {time:%a %b %d}",
            f"\x1b[31m[{time:%d/%b/%Y:%H:%M:%S}] FATAL\x1b[0m account {word()} is over its quota of {n} bytes",
        )
        lines += [causes[number % 5], f"{time} INFO GET /errors/{id} finished, 0 failed"][
            : dice.randint(1, 2)
        ]
    return "\n".join(lines) + "\n"
