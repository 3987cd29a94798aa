"""Summarize a web server's log."""

import re


def parse(line):
    client, path, status, size = re.search(r'(\S+) .*"GET (\S+) .*" (\d+) (\d+)', line).groups()
    return client, path, status, int(size)


def hits(lines):
    paths = [parse(line)[1] for line in lines]
    return {path: paths.count(path) for path in paths}


def clients(lines):
    seen = []
    for client, *_ in map(parse, lines):
        if client not in seen:
            seen.append(client)
    return len(seen)


def errors(lines):
    return len([status for _, _, status, _ in map(parse, lines) if int(status) >= 400])


def slowest(lines):
    sizes = [(parse(line)[3], parse(line)[1]) for line in lines]
    return sorted(sizes, reverse=True)[:10]


def summary(text):
    lines = [line for line in text.splitlines() if line.strip()]
    return hits(lines), clients(lines), errors(lines), slowest(lines)
