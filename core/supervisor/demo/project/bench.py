"""Prints the compressed size of a web server's log, in bytes."""

import random

from squeeze import compress

PATHS = ("/", "/login", "/api/orders", "/api/orders/recent", "/static/app.js", "/health", "/search?q=rope")
CLIENTS = ("curl/8.5.0", "Mozilla/5.0 (X11; Linux x86_64) Firefox/128.0", "python-requests/2.32.3")


def sample_log(lines: int) -> bytes:
    draw = random.Random(1)
    return "".join(
        f"10.0.{draw.randrange(3)}.{draw.randrange(40)} [09:{n // 60 % 60:02}:{n % 60:02}] "
        f'"GET {draw.choice(PATHS)} HTTP/1.1" {draw.choice((200, 200, 200, 304, 404))} '
        f'{draw.randrange(9000)} "{draw.choice(CLIENTS)}"\n'
        for n in range(lines)
    ).encode()


if __name__ == "__main__":
    print(f"METRIC bytes={len(compress(sample_log(400)))}")
