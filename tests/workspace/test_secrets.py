import random
import string

import pytest

from jumar.core.workspace.secrets import MASK, Mask, without_secrets

SECRET = [
    *("ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN", "GH_TOKEN", "AWS_SECRET_ACCESS_KEY"),
    *("PGPASSWORD", "MYSQL_PWD", "npm_config__authToken", "GOOGLE_APPLICATION_CREDENTIALS"),
]
PLAIN = [
    "PATH",
    "PWD",
    "OLDPWD",
    "TOKENIZERS_PARALLELISM",
    "MAX_TOKENS",
    "GIT_AUTHOR_NAME",
    "KEYBOARD",
    "GIT_CONFIG_KEY_0",
]


def test_only_secrets_are_dropped_unless_kept():
    env = dict.fromkeys(SECRET + PLAIN, "value") | {
        "DB": "postgres://me:hunter22@db/x",
        "MINE": "sk-" + "a" * 30,
    }
    assert list(without_secrets(env)) == PLAIN
    assert set(without_secrets(env, keep=["GH_TOKEN", "AWS_*"])) == {
        "GH_TOKEN",
        "AWS_SECRET_ACCESS_KEY",
        *PLAIN,
    }


def test_any_secret_value_is_masked_wherever_it_stands():
    rng = random.Random(0)
    for _ in range(200):
        value = "k" + "".join(rng.choices(string.ascii_letters + string.punctuation, k=rng.randint(7, 40)))
        mask = Mask({rng.choice(SECRET): value, "OTHER_KEY": value + "longer"})
        assert mask(f"1 {value}longer 2{value}3") == f"1 {MASK} 2{MASK}3"


def test_known_shapes_are_masked_and_ordinary_text_is_not():
    mask = Mask({"USE_AUTH": "true", "KEY_FILE": "/etc/app/key.pem", "DB": "postgres://me:hunter2222@db/x"})
    assert mask(f"key=sk-ant-{'x' * 30} ghp_{'a' * 36} hunter2222") == f"key={MASK} {MASK} {MASK}"
    plain = "true: /etc/app/key.pem, task-with-a-rather-long-hyphenated-name"
    assert mask(plain) == plain


DUMMY = "dummy0value0"
RANDOM = "q7XbR2mK9vTz4LwP8nYc3HdF6sJg"
KINDS = {
    "DBPASS": ("{}", DUMMY),
    "SMTP_PW": ("{}", DUMMY),
    "STRIPE_SK": ("{}", f"sk_live_{DUMMY}"),
    "BILLING": ("{}", f"rk_live_{DUMMY}"),
    "DATABASE_URL": ("postgres://me:{}@db/x", "dummy@value"),
    "ODBC": ("Server=db;User Id=me;Password={};", DUMMY),
    "LIBPQ": ("host=db password={} user=me", DUMMY),
    "STORAGE": ("AccountName=me;AccountKey={}", DUMMY),
    "JDBC": ("jdbc:mysql://db/x?user=me&password={}", DUMMY),
    "MYSQL": ("me:{}@tcp(db:3306)/x", DUMMY),
    "REMOTE": ("https://{}@git.invalid/x.git", DUMMY),
    "ALERTS": ("https://hooks.chat.invalid/{}", f"services/T0/B0/{DUMMY}"),
    "CHAT": ("https://chat.invalid/api/webhooks/{}", f"1/{DUMMY}"),
    "HEADER": ("Authorization: Bearer {}", DUMMY),
    "ACCOUNT": ('{{"client_secret": "{}"}}', DUMMY),
    "DEPLOY": ("-----BEGIN PRIVATE KEY-----\n{}\n-----END PRIVATE KEY-----", DUMMY),
    "VENDOR": ("{}", RANDOM),
}
ORDINARY = {
    "CUDA_VISIBLE_DEVICES": "GPU-8f6c2a1e-3b4d-4c5e-9f60-7a8b9c0d1e2f",
    "RUSTFLAGS": "-C target-cpu=native -C passes=licm",
    "MY_BATCH_SIZE": "64",
    "NUM_KEYS": "100000",
    "USE_AUTH": "false",
    "CACHE_BYPASS": "reads",
    "GITHUB_SHA": "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567",
    "MODEL": "meta-llama/Meta-Llama-3.1-8B-Instruct",
    "HEAD": "Qwen2ForSequenceClassification",
    "UPSTREAM": "ssh://git@git.invalid/x.git",
    "LOCAL_DB": "postgres://me@localhost/x",
    "HTTPS_PROXY": "http://me:dummy@proxy.invalid",
}


@pytest.mark.parametrize("name", KINDS)
def test_each_kind_of_secret_is_dropped_masked_and_found(name):
    form, secret = KINDS[name]
    env = ORDINARY | {name: form.format(secret)}
    assert without_secrets(env) == ORDINARY and without_secrets(env, [name]) == env
    assert Mask(env)(f"x = '{secret}'") == f"x = '{MASK}'"
    assert Mask(env).leaks(f"x = '{secret}'") == [name]


def test_neither_a_word_nor_a_shape_is_a_leak():
    assert Mask({"PGPASSWORD": "postgres"}).leaks(f"import postgres; fake = 'sk-{'a' * 30}'") == []


def test_an_index_and_gits_settings_lose_only_their_logins():
    env = {
        "PIP_INDEX_URL": f"https://me:{DUMMY}@index.invalid/simple",
        "GIT_CONFIG_KEY_0": "http.extraheader",
        "GIT_CONFIG_VALUE_0": f"AUTHORIZATION: basic {DUMMY}",
    }
    assert list(without_secrets(env).values()) == ["https://index.invalid/simple", "http.extraheader", ""]
