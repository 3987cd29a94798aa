from jumar.core.supervisor import Supervisor
from tests.scout import reply, setup


async def test_the_operator_corrects_a_score_and_sees_the_judge_s_agreement(repo, drive, console):
    setup(repo)
    driver = drive()
    run = driver.run("scout", reply())
    driver.close()
    async with console(size=(140, 40)) as operator:
        operator.press("3")
        await operator.see("judge:score", "your scores")
        operator.press("e")
        await operator.see("Your scores for run")
        operator.press("end", "x", "ctrl+s")
        await operator.see("needs a score from 0 to 1")
        operator.press("backspace", "backspace", "2", "ctrl+s")
        await operator.see("Your scores count", "with you: too few to say (off by 0.30, 1 run)")
    with Supervisor(repo.root) as jumar:
        assert jumar.scoring.of_run(run.id).scores == {"Coverage": 0.2, "Depth": 0.7}
