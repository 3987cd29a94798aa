"""A stand-in for GitHub's issues and pull requests on loopback, after its REST documentation."""

import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

TOKEN = "dummy-token-for-the-mock"
PATHS = ("/repos/owner/name/issues", "/repositories/7/issues")


class Hub:
    def __init__(self, bare=None):
        self.bare = bare  # the git repository that pull requests are of
        self.issues, self.pulls, self.requests = [], [], []
        self.script = []  # (method, status, headers, message): the answers that come before the usual ones
        self.may_push, self.labels = True, {"bug"}
        self.indexed = None  # how many issues the search knows of, if not all
        self.after_create = lambda: True  # false loses the answer
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"hub": self}))
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.env = {"GITHUB_API_URL": self.url, "GITHUB_TOKEN": TOKEN}

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def add(self, title, body=None, state="open", **fields):
        number = len(self.issues) + 1
        address = f"{self.url}/owner/name/issues/{number}"
        self.issues.append(
            {"number": number, "title": title, "body": body, "state": state, "html_url": address}
            | {"repository_url": f"{self.url}/repos/owner/name", **fields}
        )
        return self.issues[-1]

    def git(self, *args):
        who = ("-c", "user.name=GitHub", "-c", "user.email=noreply@example.com")
        done = subprocess.run(["git", *who, *args], cwd=self.bare, capture_output=True, text=True)
        return done.stdout.strip()

    def merge(self, method, amended=None):
        """Press the button of the last pull request, whose base has not moved. `amended` is a reviewer's tree."""
        pull = self.pulls[-1]
        base, head = pull["base"]["ref"], pull["head"]["ref"]
        tip, steps = self.git("rev-parse", base), self.git("rev-list", "--reverse", f"{base}..{head}").split()
        for step in steps if method == "rebase" else steps[-1:]:
            parents = ["-p", tip, *(["-p", step] if method == "merge" else [])]
            tip = self.git("commit-tree", f"{amended or step}^{{tree}}", *parents, "-m", pull["title"])
        self.git("update-ref", f"refs/heads/{base}", tip)
        self.git("update-ref", "-d", f"refs/heads/{head}")
        pull.update(state="closed", merged_at="2027-01-01T00:00:00Z", merge_commit_sha=tip)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, url = self.hub, urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub.requests.append(self.command)
        if hub.script and hub.script[0][0] == self.command:
            _, status, headers, message = hub.script.pop(0)
            self.reply(status, {"message": message}, headers)
        elif self.headers.get("Authorization") != f"Bearer {TOKEN}":
            self.reply(401, {"message": "Bad credentials"})
        elif url.path == "/repos/owner/former/issues":
            moved = {"Location": f"{hub.url}{PATHS[1]}?{url.query}"}
            self.reply(301 if self.command == "GET" else 307, {"message": "Moved Permanently"}, moved)
        elif url.path == "/search/issues":
            self.search(dict(parse_qsl(url.query))["q"])
        elif found := re.fullmatch(r"/repos/owner/name/pulls(?:/(\d+))?", url.path):
            self.pull(int(found[1] or 0), dict(parse_qsl(url.query)), json.loads(data or "{}"))
        elif url.path not in PATHS:
            self.reply(404, {"message": "Not Found"})
        elif self.command == "GET":
            self.list(dict(parse_qsl(url.query)))
        else:
            self.create(json.loads(data))

    do_POST = do_PATCH = do_GET

    def pull(self, number, query, fields):
        pulls = self.hub.pulls
        if number:
            pulls[number - 1].update(fields)
            self.reply(200, pulls[number - 1])
        elif self.command == "GET":
            found = [each for each in pulls if query.get("state", "open") in ("all", each["state"])]
            self.reply(200, [each for each in found if query.get("head") in (None, each["head"]["label"])])
        else:
            self.open(fields)

    def open(self, fields):
        hub, head, base = self.hub, fields["head"].rpartition(":")[2], fields["base"]
        twin = any(each["state"] == "open" and each["head"]["ref"] == head for each in hub.pulls)
        if twin or not hub.git("rev-list", f"{base}..{head}") or len(fields["body"]) > 65536:
            errors = [{"resource": "PullRequest", "code": "custom"}]
            self.reply(422, {"message": "Validation Failed", "errors": errors})
            return
        number = len(hub.pulls) + 1
        hub.pulls.append(
            fields
            | {"number": number, "state": "open", "html_url": f"{hub.url}/owner/name/pull/{number}"}
            | {"head": {"ref": head, "label": f"owner:{head}"}, "base": {"ref": base}}
            | {"merged_at": None, "merge_commit_sha": hub.git("rev-parse", head)}  # as of a trial merge
        )
        if hub.after_create():
            self.reply(201, hub.pulls[-1])

    def list(self, query):
        state, size, page = (
            query.get("state", "open"),
            min(int(query.get("per_page", 30)), 100),
            int(query.get("page", 1)),
        )
        found = [each for each in self.hub.issues if state in ("all", each["state"])]
        found = found if query.get("direction") == "asc" else found[::-1]
        pages = {"prev": page - 1} if page > 1 else {}
        pages |= {"next": page + 1} if page * size < len(found) else {}
        links = [
            f'<{self.hub.url}{PATHS[1]}?{urlencode(query | {"page": to})}>; rel="{rel}"'
            for rel, to in pages.items()
        ]
        self.reply(200, found[(page - 1) * size : page * size], {"Link": ", ".join(links)} if links else {})

    def search(self, query):
        repo, place, phrase = re.fullmatch(r'repo:(\S+) is:issue in:(\w+) "(.*)"', query).groups()
        if repo != "owner/name" or len(phrase) > 256:
            self.reply(422, {"message": "Validation Failed"})
            return
        issues = [each for each in self.hub.issues[: self.hub.indexed] if "pull_request" not in each]
        found = [
            each for each in issues if phrase in " ".join(re.findall(r"\w+", (each[place] or "").lower()))
        ]
        self.reply(200, {"total_count": len(found), "incomplete_results": False, "items": found[:100]})

    def create(self, fields):
        if not 0 < len(fields.get("title", "")) <= 256 or len(fields.get("body", "")) > 65536:
            self.reply(
                422, {"message": "Validation Failed", "errors": [{"resource": "Issue", "code": "invalid"}]}
            )
            return
        if not self.hub.may_push and set(fields["labels"]) - self.hub.labels:
            error = {"resource": "Repository", "field": "label", "code": "unauthorized"}
            self.reply(403, {"message": "You do not have permission to create labels", "errors": [error]})
            return
        labels = [{"name": name} for name in fields["labels"] if self.hub.may_push]
        issue = self.hub.add(**fields | {"labels": labels})
        if self.hub.after_create():
            self.reply(201, issue)

    def reply(self, status, data, headers=()):
        body = json.dumps(data).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
