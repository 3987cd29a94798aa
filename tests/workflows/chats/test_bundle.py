from jumar.core.supervisor import Supervisor
from tests.workflows.chats.support import configure


def test_a_chat_travels_in_a_bundle_and_again_once_it_has_gone_on(repo, drive, logs, tmp_path):
    configure(repo)
    repo.git("clone", "-q", ".", tmp_path / "clone")
    driver, turns = drive(), ("Fix the cart", "Done.", "No, the total too", "Mended.")
    with Supervisor(repo.root) as here, Supervisor(tmp_path / "clone") as there:
        for said in (turns[:2], turns):
            logs.chat("cart", *said)
            driver.run("mine")
            here.archive.bundle(tmp_path / "bundle", "mine")
            there.archive.import_file(tmp_path / "bundle")
            (chat,) = there.store.runs.find(kind="chat")
            assert said[-1] in there.store.runs.transcript(chat.id).read_text()
