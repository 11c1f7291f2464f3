"""One name stands for one set of weights."""

import csv
import re
from pathlib import Path

import pytest

from bloom_arena.reports.rated import rated_as
from bloom_arena.settings import Settings
from bloom_arena.store import Store
from tests.campaigns.helpers import PROSE, SCORES, run, subjects, write
from tests.support.in_process import bloom, bloom_json
from tests.support.ollama import SKETCH, ScriptedOllama
from tests.support.provider import says

OLD, NEW = "Q4_K_M · a1a1a1a1a1a1", "Q8_0 · b2b2b2b2b2b2"


@pytest.fixture
def ollama(home):
    with ScriptedOllama() as server:
        home.provider("ollama", base_url=server.url)
        server.pull("m", "No code.")
        yield server


def test_weights_that_changed_since_the_last_run_need_a_label(ollama, lab):
    lab.script("a", PROSE)
    file = write(models=["ollama/m", "lab/a"])
    assert f"{OLD} · 16,384 context" in bloom("campaign", "run", file).stdout
    ollama.pull("m", "No code.", digest="b2" * 32, quantisation="Q8_0")

    refused = bloom("campaign", "run", file, status=2)
    assert (refused.stdout, len(ollama.chats)) == ("", 2)
    assert f"results came from {OLD}, and it now has {NEW}" in refused.stderr
    assert "have changed" in bloom("campaign", "run", file, "--dry-run").stderr
    labelled = "ollama/m," + re.search(r"label=[\w-]+", refused.stderr)[0]
    both = ["ollama/m", labelled]
    bloom("campaign", "run", write(models=both, subjects=subjects(3)), status=2)

    report = bloom_json("campaign", "run", write(models=both))
    assert [
        (each["contestant"], each["fair"], *each["weights"][0]["text"].rsplit(" · ", 1))
        for each in report["models"]
    ] == [
        ("ollama/m", 2, OLD, "16,384 context"),
        ("m-b2b2b2", 2, NEW, "16,384 context"),
    ]
    bloom("export", report["id"], "-o", "rows.csv")
    rows = csv.DictReader(Path("rows.csv").read_text("utf-8-sig").splitlines())
    assert {(row["quantisation"], row["digest"], row["context"]) for row in rows} == {
        ("Q4_K_M", "a1" * 32, "16384"),
        ("Q8_0", "b2" * 32, "16384"),
    }
    bloom("export", report["id"], "-o", "replay.json")
    assert "b2" * 32 in Path("replay.json").read_text("utf-8")


def test_the_leaderboard_rates_earlier_weights_apart(ollama, lab):
    lab.script("a", says(SKETCH))
    run(models=["ollama/m", "lab/a"], subjects=subjects(2))
    ollama.pull("m", digest="b2" * 32, quantisation="Q8_0")
    run(name="another", models=["ollama/m", "lab/a"], subjects=["one more"])

    earlier = f"ollama/m (earlier weights: {OLD})"
    models = bloom_json("leaderboard")["models"]
    counts = {each["contestant"]: (each["fair"], each["forfeits"]) for each in models}
    assert counts == {"lab/a": (3, 0), "ollama/m": (1, 0), earlier: (2, 2)}
    store = Store(Settings())
    assert [len(rated_as(store, name, "me")) for name in ("ollama/m", earlier)] == [1, 2]
    bloom("leaderboard", "-o", "votes.csv")
    rated = bloom_json("leaderboard", "--votes", "votes.csv")["ratings"]
    assert {each["model"] for each in rated} == {"lab/a", earlier}


@pytest.mark.parametrize("digest", ["a1", "b2"])
def test_a_report_says_when_two_names_got_the_same_weights(ollama, digest):
    ollama.pull("n", "No code.", digest=digest * 32)
    warning = f"ollama/m and ollama/n were served by the same model, {OLD}."
    bench = bloom_json("bench", "-m", "ollama/m", "-m", "ollama/n", "-n", "1")
    for summary in (run(models=["ollama/m", "ollama/n"]).summary, bench["summary"]):
        assert (warning in " ".join(summary)) == (digest == "a1")


def test_weights_that_change_midway_stop_the_campaign(lab, home):
    home.provider("lab", concurrency=1)
    first, later = (PROSE | {"model": f"a-{date}"} for date in ("2026-01-05", "2026-06-01"))
    lab.script("a", first, later)
    lab.script("b", *(PROSE | {"chunk_fields": {"provider": host}} for host in ("One", "Two")))
    stopped = bloom("campaign", "run", write(models=["lab/a", "lab/b"], subjects=subjects(4)), status=2)
    assert stopped.stdout == ""
    assert "results came from a-2026-01-05, and it now has a-2026-06-01" in stopped.stderr
    assert len(lab.asked("a")) == 2
    report = bloom_json("show", "trial")
    assert (report["state"], "have changed" in report["fault"]) == ("stopped", True)
    assert [(each["fair"], each["void"], len(each["weights"])) for each in report["models"][:1]] == [
        (1, 1, 1)
    ]

    report = run(models=["lab/a,label=new", "lab/b"], subjects=subjects(4))
    assert (report.state, report.fault, [each.fair for each in report.models]) == ("finished", None, [4, 4])
    assert [each.text for each in report.models[1].weights] == ["via One", "via Two"]


@pytest.mark.slow
def test_a_judges_weights_may_not_change_either(ollama, lab, home):
    ollama.pull("m", SCORES["message"]["content"])
    (ratings,) = run(judge="ollama/m", subjects=subjects(1)).ratings
    assert (ratings.judge, len(ollama.chats)) == ("ollama/m", 2)  # It has no vision, and is sent no images.
    ollama.pull("m", digest="b2" * 32)
    assert "have changed" in bloom("campaign", "run", "campaign.toml", status=2).stderr

    lab.script("j", *(SCORES | {"model": f"j-2026-0{month}-01"} for month in (1, 1, 2)))
    assert run(judge="lab/j", subjects=subjects(1)).matches_judged == 1
    report = run(judge="lab/j", subjects=subjects(2))
    assert (report.state, report.matches_judged, report.matches_left) == ("stopped", 1, 1)
    assert "now has j-2026-02-01" in report.fault
