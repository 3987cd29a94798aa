"""The makers' login and model servers, as a proxy on loopback that answers for them and forwards nothing.

A refresh token is good once. Only Google's stays good, as it does at Google.
"""

import base64
import json
import re
import ssl
import subprocess
import threading
import time
import uuid

from tests.agents import mock_server
from tests.agents.mock_server import Handler, MockServer, Seen
from tests.agents.real.rig import LOGINS, SETTINGS, environment
from tests.workspace.support import write

HOSTS = "platform.claude.com *.anthropic.com auth.openai.com chatgpt.com *.googleapis.com"
SCOPES = ["user:inference", "user:profile"]
HOUR = 3600


def jwt(expires, account="operator"):
    auth = {"chatgpt_account_id": account, "chatgpt_plan_type": "plus", "chatgpt_user_id": account}
    claims = {"sub": account, "exp": int(expires), "jti": uuid.uuid4().hex, "email": "operator@localhost"}
    parts = ({"alg": "none", "typ": "JWT"}, claims | {"https://api.openai.com/auth": auth}, "unsigned")
    return ".".join(base64.urlsafe_b64encode(json.dumps(each).encode()).decode().strip("=") for each in parts)


def login(name, access, refresh, expires):
    """What the agent's own login command saves for a subscription."""
    at = int(expires * 1000)
    claude = {"accessToken": access, "refreshToken": refresh, "expiresAt": at, "scopes": SCOPES}
    codex = {
        "id_token": jwt(expires),
        "access_token": access,
        "refresh_token": refresh,
        "account_id": "operator",
    }
    opencode = {"type": "oauth", "access": access, "refresh": refresh, "expires": at, "accountId": "operator"}
    return {
        "claude": {"claudeAiOauth": claude | {"subscriptionType": "max"}},
        "codex": {"auth_mode": "chatgpt", "tokens": codex, "last_refresh": "2026-01-01T00:00:00Z"},
        "gemini": {
            "access_token": access,
            "refresh_token": refresh,
            "expiry_date": at,
            "token_type": "Bearer",
        },
        "opencode": {"openai": opencode},
    }[name]


class LoginHandler(Handler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with self.server.tls.wrap_socket(self.connection, server_side=True) as inner:
            LoginHandler(inner, self.client_address, self.server)

    def do_POST(self):
        path, server = self.path.partition("?")[0], self.server
        if path.endswith("/token"):
            refresh = re.search(r"dummy-refresh-\w+", self._body())
            answer = server.refresh(refresh[0] if refresh else "")
            error = {"code": "refresh_token_reused", "message": "The refresh token has already been used"}
            if answer or server.name != "codex":
                return self.send(200 if answer else 400, json.dumps(answer or {"error": "invalid_grant"}))
            return self.send(401, json.dumps({"error": error}))
        if server.access.get(self.headers.get("Authorization", "").removeprefix("Bearer "), 0) < time.time():
            self._body()
            error = {
                "type": "authentication_error",
                "code": "token_expired",
                "message": "The token has expired",
            }
            return self.send(401, json.dumps({"type": "error", "error": error}))
        return self._google(path) if server.name == "gemini" else super().do_POST()

    def send(self, status, text, headers=None):
        """opencode reads an item of the Responses API only if it was announced, and has its place."""
        for line in re.findall(r'data: (\{"type": "response.output_item.done".*)', text):
            done = json.loads(line) | {"output_index": 0}
            done["item"]["status"] = "completed"
            added = json.dumps(done | {"type": "response.output_item.added"})
            text = text.replace(line, f"{added}\n\ndata: {json.dumps(done)}")
        super().send(status, re.sub(r"event: response.*\n", "", text), headers)

    def _google(self, path):
        """Code Assist wraps the Gemini API."""
        body = self._body()
        if not path.endswith("enerateContent"):
            tier = {"currentTier": {"id": "standard-tier"}, "cloudaicompanionProject": "mock"}
            return self.send(200, json.dumps(tier | {"expires_in": HOUR, "scope": "cloud-platform"}))
        seen = Seen("gemini", path, json.loads(body)["request"], {})
        events = [
            json.dumps({"response": each}) for each in mock_server.gemini(self.server.script(seen), seen)
        ]
        if path.endswith(":generateContent"):
            return self.send(200, events[0])
        return self.send(
            200, "".join(f"data: {each}\n\n" for each in events), {"Content-Type": "text/event-stream"}
        )

    def _body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")


class LoginServer(MockServer):
    def __init__(self, name, script, folder):
        super().__init__(script)
        self.RequestHandlerClass, self.name, self.folder = LoginHandler, name, folder
        self.access, self.good, self.lock = {}, set(), threading.Lock()
        self.refreshed = self.refused = 0
        self.lifetime = HOUR
        self.on_refresh = lambda: time.sleep(0.3)  # after the old token is spent: the answer's way back
        self.tls = _tls(folder)

    def handle_error(self, *_):
        """Agents hang up on what they do not need."""

    def refresh(self, token):
        with self.lock:
            if token not in self.good:
                self.refused += 1
                return None
            self.refreshed += 1
            access, refresh = self._issue(self.lifetime)
            if self.name != "gemini":
                self.good.remove(token)
        self.on_refresh()
        answer = {"access_token": access, "expires_in": self.lifetime, "token_type": "Bearer"}
        if self.name == "gemini":
            return answer
        return answer | {"refresh_token": refresh, "id_token": access, "scope": " ".join(SCOPES)}

    def log_in(self, home, lifetime=-HOUR):
        """Give `home` a login, by default an expired one, and return the whole environment."""
        env = environment(self.name, home, self.url)
        settings = {
            "claude": "{}",
            "codex": "check_for_update_on_startup = false\nanalytics.enabled = false\n"
            "features = { plugins = false, apps = false, enable_request_compression = false }\n"
            'model_provider = "chatgpt"\n'  # as its own provider, but with no WebSocket to wait for
            'model_providers.chatgpt = { name = "chatgpt", requires_openai_auth = true }\n',
            "gemini": json.dumps(
                {
                    "security": {"auth": {"selectedType": "oauth-personal"}},
                    "privacy": {"usageStatisticsEnabled": False},
                    "general": {"enableAutoUpdate": False},
                }
            ),
            "opencode": json.dumps({"enabled_providers": ["openai"]}),
        }[self.name]
        saved = login(self.name, *self._issue(lifetime), time.time() + lifetime)
        write(home, {SETTINGS[self.name]: settings, LOGINS[self.name]: json.dumps(saved)})
        env = {name: value for name, value in env.items() if not name.endswith(("_URL", "_KEY"))}
        authority = str(self.folder / "authority.pem")
        return env | {"HTTPS_PROXY": self.url, "NODE_EXTRA_CA_CERTS": authority, "SSL_CERT_FILE": authority}

    def knows(self, home):
        """Whether the login in `home` holds a refresh token that is still good."""
        return any(token in (home / LOGINS[self.name]).read_text() for token in self.good)

    def _issue(self, lifetime):
        access, refresh = jwt(time.time() + lifetime), f"dummy-refresh-{uuid.uuid4().hex}"
        self.access[access] = time.time() + lifetime
        self.good.add(refresh)
        return access, refresh


def _tls(folder):
    folder.mkdir(exist_ok=True)
    new = "openssl req -x509 -days 2 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    names = ",".join(f"DNS:{host}" for host in HOSTS.split())
    for rest in (
        "-subj /CN=authority -keyout authority.key -out authority.pem",
        "-subj /CN=mock -keyout mock.key -out mock.pem -CA authority.pem -CAkey authority.key "
        f"-addext basicConstraints=CA:FALSE -addext subjectAltName={names}",
    ):
        subprocess.run(f"{new} {rest}".split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "mock.pem", folder / "mock.key")
    return context
