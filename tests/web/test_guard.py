import mimetypes

import pytest

from bloom_arena.stage import STATIC
from tests.support.provider import says
from tests.support.server import ServerProcess

DUEL = {"subject": "rain", "contestants": [{"provider": "lab", "model": name} for name in "ab"]}


def message(reply, status):
    assert reply.status_code == status, reply.text
    (problem,) = reply.json().values()
    assert list(reply.json()) == ["error"]
    return problem["message"]


def test_other_sites_cannot_use_the_server(server, lab):
    port = server.url.rpartition(":")[2]
    for host in ("example.test", f"example.test:{port}", "localhost.example.test", "127.0.0.1@example.test"):
        assert "host name" in message(server.http.get("/api/briefs", headers={"Host": host}), 400)
    for host in (f"localhost:{port}", f"[::1]:{port}"):
        assert server.http.get("/api/briefs", headers={"Host": host}).status_code == 200
    for origin in ("http://example.test", "null", "http://127.0.0.1:1", f"{server.url}.example.test"):
        for method, path in (("POST", "/api/briefs"), ("DELETE", "/api/votes/last")):
            reply = server.http.request(method, path, json=DUEL, headers={"Origin": origin})
            assert "another site" in message(reply, 403)
    assert server.get("/api/briefs") == []
    assert server.http.post("/api/briefs", json=DUEL, headers={"Origin": server.url}).status_code == 201
    headers = server.http.get("/").headers
    assert (headers["X-Frame-Options"], headers["Connection-Allowlist"]) == ("DENY", "(response-origin)")


def test_beyond_loopback_a_token_is_needed(lab):
    with ServerProcess("--host", "0.0.0.0") as server:
        token = server.printed.partition("?token=")[2]
        server.http.base_url = "http://127.0.0.1:" + server.url.rpartition(":")[2]
        assert len(token) >= 32
        for path in ("/", "/api/briefs", "/openapi.json", "/?token=wrong", "/?token=é"):
            assert "token" in message(server.http.get(path), 401)
        assert server.http.get("/api/briefs", headers={"Authorization": f"Bearer {token}"}).status_code == 200
        opened = server.http.get(f"/api/briefs?token={token}", follow_redirects=True)
        assert (opened.json(), opened.url.query) == ([], b"")
        assert server.get("/api/briefs") == []
        message(server.http.get("/api/briefs", headers={"Host": "example.test"}), 400)


def test_the_pages_files_keep_their_types_whatever_the_system_says(server, monkeypatch):
    examples = {each.suffix: each for each in STATIC.rglob("*.*") if each.is_file()}
    mimetypes.init()
    for suffix in examples:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/wrong")
    assert mimetypes.guess_type("app.js")[0] == "text/wrong"
    paths = {suffix: f"/static/{each.relative_to(STATIC).as_posix()}" for suffix, each in examples.items()}
    types = {
        name: server.http.get(path).headers["Content-Type"] for name, path in (paths | {"/": "/"}).items()
    }
    assert not [each for each in types.values() if "wrong" in each or "octet-stream" in each]
    assert [types[name].partition(";")[0] for name in ("/", ".js", ".css")] == [
        "text/html",
        "text/javascript",
        "text/css",
    ]


@pytest.mark.parametrize("provider", ["openai", "lab"])
def test_a_typed_address_never_gets_a_stored_key(home, lab, provider):
    home.provider("lab", api_key_env="LAB_KEY")
    slot = {"provider": provider, "base_url": lab.url.replace("127.0.0.1", "localhost")}
    with ServerProcess(
        OPENAI_API_KEY="sk-kept-secret", LAB_KEY="sk-kept-secret", BLOOM_BROWSER="none"
    ) as server:
        server.post("/api/models", **slot)
        brief = server.post(
            "/api/briefs", subject="rain", contestants=[{**slot, "model": name} for name in "ab"]
        )
        seen = server.until(f"/api/briefs/{brief['id']}")
        assert len(lab.headers) == 3
        assert not any("kept-secret" in str(headers) for headers in lab.headers)
        assert "kept-secret" not in str([seen, server.get("/api/setup")])


def test_settings_in_a_models_name_are_refused_and_no_file_is_read(server, lab, tmp_path):
    (tmp_path / "private.txt").write_text("not for a model", encoding="utf-8")
    plain = {"provider": "lab", "model": "m"}
    for model in ("lab/m,temperature=0.2", "m, top_p = 1", "m,temprature=1", "m,system=@private.txt"):
        typed = plain | {"model": model}
        campaign = {"name": "c", "subjects": "rain", "contestants": [typed]}
        for path, body in (
            ("briefs", DUEL | {"contestants": [plain, typed]}),
            ("briefs", DUEL | {"kind": "bracket", "judge": typed}),
            ("judgements", {"a": "a", "b": "b", "judge": typed}),
            ("campaigns", campaign),
            ("campaigns/estimate", campaign | {"contestants": [plain], "judge": typed}),
        ):
            assert "under Settings" in message(server.http.post(f"/api/{path}", json=body), 400)
    lab.script("m", says("No code."))
    brief = server.post("/api/briefs", subject="rain", contestants=[plain | {"system": "@private.txt"}] * 2)
    server.until(f"/api/briefs/{brief['id']}")
    assert [each["messages"][0]["content"] for each in lab.requests] == ["@private.txt"] * 2


def test_a_browser_that_opens_a_wrong_address_is_told_in_words(server):
    for path, headers, words in (
        ("/nowhere", {}, "There is nothing at this address."),
        ("/", {"Host": "example.test"}, "Bloom doesn't answer to this host name."),
        ("/", {"X-Forwarded-For": "192.0.2.1"}, "This connection needs Bloom's token."),
    ):
        reply = server.http.get(path, headers={"Accept": "text/html,*/*;q=0.8", **headers})
        assert reply.is_client_error and reply.text.startswith(words)
        assert reply.headers["Content-Type"].startswith("text/plain")


def test_every_error_has_one_shape_and_a_next_step(server):
    get, post = server.http.get, server.http.post
    assert "may have been deleted" in message(get("/api/briefs/nothing"), 404)
    assert "may have been deleted" in message(get("/api/briefs/a%00b"), 404)
    assert message(get("/nowhere"), 404)
    assert message(get("/static/nothing.js"), 404)
    assert message(server.http.put("/api/briefs"), 405)
    assert "offset" in message(get("/api/briefs?offset=-1"), 422)
    assert "contestants" in message(post("/api/briefs", json={"subject": "rain"}), 422)
    as_json = {"Content-Type": "application/json"}
    assert message(post("/api/briefs", content=b"{", headers=as_json), 422)
    assert message(post("/api/briefs", content=b"[" * 100_000, headers=as_json), 400)
    assert "empty" in message(post("/api/briefs", json=DUEL | {"subject": " "}), 400)
    assert "20,000" in message(post("/api/briefs", json=DUEL | {"subject": "x" * 20_001}), 400)
    assert "seed" in message(post("/api/briefs", json=DUEL | {"seed": -1}), 400)
    mistyped = DUEL | {"contestants": [{"provider": "olama", "model": "m"}] * 2}
    assert "Did you mean ollama?" in message(post("/api/briefs", json=mistyped), 400)
    secret = DUEL | {
        "contestants": [{"provider": "lab", "model": "m", "base_url": "http://me:pw@127.0.0.1:1"}] * 2
    }
    assert "hold a password" in message(post("/api/briefs", json=secret), 400)
    assert "10 MB" in message(post("/api/briefs", content=b"x" * 11_000_000), 413)
    assert "40 MB" in message(post("/api/replays", content=b"x" * 41_000_000), 413)
    assert "cut short" in message(post("/api/replays", content=b"{"), 400)
    assert "UTF-8" in message(post("/api/replays", content="{}".encode("utf-16")), 400)
    assert server.get("/api/briefs") == []
