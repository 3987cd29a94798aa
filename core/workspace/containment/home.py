"""The home folder is closed to commands. This finds what in it they need, and the credentials inside that."""

import os
import pwd
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache

from jumar.core.workspace.containment import needs
from jumar.core.workspace.paths import changed, text_or_empty, within, within_any
from jumar.core.workspace.secrets import is_secret_name

_TOOLCHAINS = """
    .pyenv .local/lib .local/include .local/pipx .local/share/uv/python .local/share/uv/tools .local/share/pipx
    .local/share/virtualenvs .local/share/pypoetry .local/share/hatch .local/share/pdm .virtualenvs .rye .pixi
    .cache/pypoetry/virtualenvs .conda/envs .conda/environments.txt miniconda3 anaconda3 miniforge3 mambaforge
    micromamba .local/share/mamba .nvm .volta .fnm .local/share/fnm .nodenv .npm-global .bun/bin .deno/bin
    .local/share/pnpm .cache/node/corepack .cache/node-gyp .rustup .cargo/bin .cargo/env go/bin sdk .goenv
    .asdf .local/share/mise .local/state/mise .config/mise .rbenv .rvm .gem .local/share/gem .sdkman .jdks
    .m2/wrapper .ghcup .opam .elan .julia .juliaup .dotnet .nuget/packages .nix-profile .linuxbrew R perl5
    .tool-versions .python-version .nvmrc .node-version .editorconfig .config/ruff .config/git/ignore
    .config/git/attributes .config/matplotlib .local/share/fonts .fonts
"""
_DATA = """
    .cache/huggingface .cache/torch .cache/autoresearch .cache/whisper .cache/clip .cache/kagglehub .cache/nanochat
    .cache/modelscope .cache/llama.cpp .cache/ms-playwright .cache/puppeteer .cache/Cypress .cache/matplotlib
    .keras .ollama/models nltk_data scikit_learn_data tensorflow_datasets seaborn-data gensim-data
"""
# These hold the files of many programs, so to name one opens nothing.
_SHARED = (
    *(".", ".config", ".cache", ".local", ".local/share", ".local/state"),
    *("Library", "Library/Application Support"),
)
# These stay closed even where a command names them, or `readable` opens a folder around them.
_CREDENTIALS = """
    .ssh .gnupg .aws .azure .kube .docker .oci .config/gcloud .config/gh .config/hub .config/op .config/rclone
    .config/sops .password-store .local/share/keyrings Library/Keychains .kaggle .vault-token .claude.json
    .bash_history .zsh_history .Xauthority
"""
_MOVED = {".cache/": "XDG_CACHE_HOME", ".config/": "XDG_CONFIG_HOME", ".local/share/": "XDG_DATA_HOME"}
_MACHINE = ("/run/secrets",)
# These say where the shell or an agent's chats are, or hold text that is not the operator's.
_NOT_NEEDS = re.compile(
    r"PATH|PWD|_|HISTFILE|ZDOTDIR|INIT_CWD|DIRENV_\w+|JUMAR_\w+|XDG_\w+"
    r"|CODEX_HOME|CLAUDE_\w*CONFIG_DIR|GEMINI_CLI_HOME"
)
_ABOVE = re.compile(r"(?<![\w./-])\.\./[\w./@+-]+")
_SYSTEM = ("/usr/bin", "/usr/sbin", "/bin", "/sbin")


class Home:
    """The places in the home folder that one command may read."""

    def __init__(self, env: Mapping[str, str], checkout: str) -> None:
        self._env, self._checkout = env, checkout
        self._reals: dict[str, str] = {}
        own = [env.get("HOME", ""), os.environ.get("HOME", ""), _account_home()]
        self._names = list(dict.fromkeys(os.path.normpath(home) for home in own if os.path.isabs(home)))
        reals = dict.fromkeys(map(os.path.realpath, self._names))
        self.folders = [
            home for home in reals if home not in ("/", "/tmp", "/usr", "/bin") and os.path.isdir(home)
        ]
        self._shared = {os.path.normpath(f"{home}/{name}") for home in self.folders for name in _SHARED}
        self.opened: dict[str, None] = {}
        self.symlinks: dict[str, None] = {}
        """The links on the way to those places."""
        self.granted: list[str] = []
        """The places that were opened on purpose."""
        self._seen: set[str] = set()

    def grant(self, path: str) -> str:
        """Note a path that was opened on purpose, even if it is a credential. Returns its real path."""
        self.granted.append(real := self.resolve(path))
        return real

    def resolve(self, path: str) -> str:
        """A path's real name. The links on the way to it will show."""
        if path not in self._reals:
            self._reals[path] = real = os.path.realpath(path)
            links = needs.links_on_way(path) if real != path else ()
            self.symlinks |= {link: None for link in links if within_any(link, self.folders)}
        return self._reals[path]

    def open_usual(self) -> None:
        """Open the toolchains, the model and data caches, and the programs on the PATH."""
        bases = [("", home) for home in self._names]
        bases += [(start, base) for start, variable in _MOVED.items() if (base := self._env.get(variable))]
        for start, base in bases:
            for names, follow in ((_TOOLCHAINS, False), (_DATA, True)):
                for place in _present(base, names, start):
                    self.open(place, follow=follow)
        for folder in dict.fromkeys(self._env.get("PATH", "").split(":")):
            if os.path.isabs(folder) and folder not in _SYSTEM and os.path.isdir(folder):
                self.open_program(folder)
                for program in needs.programs(folder, changed(folder), tuple(self._names)):
                    self.open_program(program)

    def open_named(self, argv: Iterable[str], env: Mapping[str, str], root: str) -> None:
        """Open the paths that a command line and its variables name. Relative ones count from `root`."""
        for word in _ABOVE.findall(" ".join(argv)):
            self.open_program(os.path.normpath(f"{root}/{word}"))
        for name, value in env.items():
            if os.path.isabs(value) and is_secret_name(name) and os.path.exists(value):
                self.opened[self.grant(value)] = None  # it was passed on purpose
        for text in (*argv, *(value for name, value in env.items() if not _NOT_NEEDS.fullmatch(name))):
            for path in needs.named(text, self._names[0]):
                self.open_program(path)

    def open_program(self, path: str) -> None:
        """Open a path. A program brings its installation with it, and a script the paths that it names."""
        if path in self._seen or not os.path.exists(path):
            return
        self._seen.add(path)
        self.open(path)
        real = self._reals.get(path) or os.path.realpath(path)
        runs = os.path.isfile(real) and (
            real.endswith(needs.SCRIPTS) or "/bin/" in real or os.access(real, os.X_OK)
        )
        if within(real, self._checkout) and runs:  # an agent may have written it
            return
        for each in dict.fromkeys((path, real)):
            folder = os.path.dirname(each) if runs else each
            if runs or os.path.basename(folder) in ("bin", "shims", "condabin"):
                self.open_installation(needs.installation(folder))
        if runs and within_any(real, self.folders):
            for named in needs.named_in_script(real, changed(real), self._names[0]):
                self.open_program(named)

    def open_installation(self, prefix: str) -> None:
        """Open a folder, and if it is a Python environment, its interpreter and its editable installs."""
        self.open(prefix, follow=False)
        if f"{prefix}/" in self._seen or not os.path.exists(f"{prefix}/pyvenv.cfg"):
            return
        self._seen.add(f"{prefix}/")
        self.open_program(os.path.realpath(f"{prefix}/bin/python"))
        self.resolve(f"{prefix}/bin/python")
        for folder in re.findall(r"(?m)^home *= *(.+)$", text_or_empty(f"{prefix}/pyvenv.cfg")):
            self.open_program(folder)
        for source in needs.editable(prefix):
            self.open(source, follow=False)

    def open(self, path: str, *, follow: bool = True) -> None:
        """Open a path, unless it is a place for many things, and what the links near its top lead to."""
        if not os.path.isabs(path) or not os.path.exists(path):
            return
        real = self.resolve(path)
        if real in self._shared or within(self._checkout, real) or real in self.opened:
            return
        if within_any(real, self.folders) and not within(real, self._checkout):
            self.opened[real] = None
        if follow and within_any(real, (*self.folders, self._checkout)):
            for link in needs.near_top(real)[1]:
                self.open(link, follow=False)

    def credentials(self, places: Iterable[str]) -> list[str]:
        """What stays closed in these places, unless it is granted by name."""
        found = [path for home in self.folders for path in _present(home, _CREDENTIALS)]
        found += [path for path in _MACHINE if os.access(path, os.F_OK)]
        for place in places:
            if os.path.isdir(place):
                found += needs.near_top(place)[0]
            elif needs.CREDENTIAL_FILE.fullmatch(os.path.basename(place)) or place.endswith("/.git/config"):
                found.append(place)
        return list(dict.fromkeys(map(os.path.realpath, found)))


def _present(base: str, names: str, start: str = "") -> Iterator[str]:
    """Yield the listed places that exist. `base` stands for the `start` of their names."""
    for top, places in _by_top(names, start).items():
        if os.access(f"{base}/{top}", os.F_OK):
            yield from (path for place in places if os.access(path := f"{base}/{place}", os.F_OK))


@cache
def _by_top(names: str, start: str) -> dict[str, list[str]]:
    """The names after their `start`, by their first folder, so that one look rules out all that lie in it."""
    grouped: dict[str, list[str]] = {}
    for name in (name.removeprefix(start) for name in names.split() if name.startswith(start)):
        grouped.setdefault(name.partition("/")[0], []).append(name)
    return grouped


def _account_home() -> str:
    with suppress(KeyError):  # a container may run as a user who has no account
        return pwd.getpwuid(os.getuid()).pw_dir
    return ""
