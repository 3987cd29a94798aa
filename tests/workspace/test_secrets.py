import random
import string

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
