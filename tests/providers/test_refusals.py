import asyncio
import time
from email.utils import formatdate

import httpx2
import pytest

from bloom_arena.providers.refusals import refusal_of, refuses_images, takes_one_image
from bloom_arena.records import Contestant, Progress
from tests.providers.helpers import DONE, until
from tests.support.provider import refuses, says, sends
from tests.support.records import contestant

pytestmark = pytest.mark.anyio

HTML = {"Content-Type": "text/html"}
WRAPPED = {
    "message": "Provider returned error",
    "code": 400,
    "metadata": {"raw": '{"error": {"message": "No"}}'},
}


@pytest.mark.parametrize(
    ("response", "said"),
    [
        ({"status": 400, "body": [{"error": {"code": 400, "message": "No"}}]}, "lab answered 400: No"),
        ({"status": 400, "body": {"object": "error", "message": "No"}}, "lab answered 400: No"),
        ({"status": 403, "body": {"detail": "No"}}, "lab answered 403: No"),
        ({"status": 422, "body": {"detail": [{"loc": ["n"], "msg": 'No "[é]"'}]}}, 'loc: n, msg: No "[é]"'),
        ({"status": 403, "body": {"reason": "No"}}, "lab answered 403: reason: No"),
        ({"status": 403, "body": {"error": {"message": '{"why": "No"}'}}}, "lab answered 403: why: No"),
        ({"status": 200, "body": {"error": WRAPPED}}, "lab answered 400: Provider returned error: No"),
        (sends({"error": WRAPPED}, DONE), "lab answered 400: Provider returned error: No"),
        (sends(b"404 page not found", status=404), "404 page not found — Check the model's name"),
        (sends(b"<html>No</html>", status=403, **HTML), "lab answered 403: Forbidden"),
        (sends(b"<html>Welcome</html>", **HTML), "not an API's reply. Check the base URL"),
        ({"status": 200, "body": {"error": "Unexpected endpoint or method."}}, "/v1"),
    ],
)
async def test_an_error_is_read_in_any_shape(ask, response, said):
    answer = await ask(response)
    assert said in answer.error
    assert (len(answer.attempts), answer.reasoned) == (1, None)


@pytest.mark.parametrize("response", [refuses(401, "No"), refuses(400, "Please pass a valid API key")])
async def test_a_wrong_key_names_its_variable(ask, response):
    assert "Check the key in GEMINI_API_KEY" in (await ask(response, slot="gemini/m")).error


async def test_a_dead_server_is_named(providers, home):
    answer = await providers.ask(contestant("ollama/qwen3"), "Paint.")
    assert answer.error == f"Cannot reach {home.closed_url} — is Ollama running?"
    assert [each.outcome for each in answer.attempts] == ["failed"]


async def test_https_to_a_plain_server_is_explained(providers, lab):
    slot = Contestant(provider="custom", model="m", base_url=lab.url.replace("http", "https"))
    assert "Cannot reach https://" in (await providers.ask(slot, "Paint.")).error


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        (refuses(429, "Slow down"), "rate-limited"),
        (refuses(429, "The limit is 8,000 output tokens per minute. Lower max_tokens."), "rate-limited"),
        ({"status": 200, "body": {"error": {"code": 429, "message": "Slow down"}}}, "rate-limited"),
        (sends({"error": {"code": 429, "message": "Slow down"}}), "rate-limited"),
        (refuses(402, "Retry after in-flight requests settle.", **{"Retry-After": "0"}), "rejected"),
        (refuses(503, "Overloaded"), "failed"),
        (sends(**{"Content-Length": "100"}), "failed"),
    ],
)
async def test_a_passing_fault_is_retried_twice_unchanged(ask, response, outcome):
    answer = await ask(response)
    assert [(each.outcome, each.budget) for each in answer.attempts] == [(outcome, 128000)] * 3
    assert (await ask(response, response, says("ok"))).error is None


@pytest.mark.parametrize(
    "response",
    [
        {
            "status": 429,
            "body": {"error": {"message": "You exceeded your quota", "type": "insufficient_quota"}},
        },
        refuses(402, "Insufficient Balance"),
        refuses(402, "Insufficient credits", **{"Retry-After": "0"}),
        refuses(400, "Your credit balance is too low"),
    ],
)
async def test_no_credit_is_not_retried(ask, response):
    answer = await ask(response)
    assert len(answer.attempts) == 1
    assert "Add credit" in answer.error


@pytest.mark.parametrize(
    ("headers", "message", "seconds"),
    [
        ({"Retry-After": "7"}, "", 7),
        ({"Retry-After": "7", "retry-after-ms": "1500"}, "", 1.5),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, "", 0),
        ({}, "Please try again in 1m2.5s.", 62.5),
        ({}, "Please retry in 250ms.", 0.25),
        ({}, "Please retry after 6 seconds.", 6),
        *(({"Retry-After": odd}, "", None) for odd in ("soon", "-1", "nan", "inf", "")),
    ],
)
def test_the_wait_is_read_in_any_form(headers, message, seconds):
    assert refusal_of(httpx2.Response(429, headers=headers), message).retry_after == seconds


@pytest.mark.parametrize(
    "wait", ["3600", formatdate(time.time() + 86400, usegmt=True)], ids=["seconds", "date"]
)
async def test_a_long_wait_is_reported_and_not_sat_out(ask, wait):
    answer = await ask(refuses(429, "Slow down", **{"Retry-After": wait}))
    assert len(answer.attempts) == 1
    assert "asks for a wait of" in answer.error


async def test_a_wait_is_visible_and_can_be_cancelled(ask, lab):
    progress = Progress()
    call = asyncio.create_task(ask(refuses(429, "Slow down", **{"Retry-After": "100"}), progress=progress))
    await until(lambda: progress.state == "waiting")
    assert progress.note.startswith("lab is limiting the rate: waiting ")
    assert len(lab.requests) == 1
    call.cancel()
    with pytest.raises(asyncio.CancelledError):
        await call


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (500, "image input is not supported - hint: you may need to provide the mmproj"),
        (404, "No endpoints found that support image input"),
        (400, "this model does not support image input"),
        (400, "Model does not support images. Please use a model that does."),
        (400, "Failed to deserialize: unknown variant `image_url`, expected `text`"),
        (400, "Invalid content type. image_url is only supported by certain models."),
        (400, "messages[0].content must be a string"),
        (400, "Qwen/Qwen2.5-7B is not a multimodal model"),
        (400, "At most 0 image(s) may be provided in one request."),
        (500, "this model is missing data required for image input"),
    ],
)
async def test_a_refusal_of_images_is_recognised_at_once(ask, status, message):
    answer = await ask(refuses(status, message), images=[b"jpeg"])
    assert refuses_images(answer)
    assert len(answer.attempts) == 1


@pytest.mark.parametrize(
    "response",
    [
        says("I do not support images."),
        refuses(404, "model 'llama3.2-vision' not found"),
        refuses(403, "This model is not provisioned"),
    ],
)
async def test_other_answers_are_no_refusal_of_images(ask, response):
    assert not refuses_images(await ask(response, images=[b"jpeg"]))


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "At most 1 image(s) may be provided in one request."),
        (500, "this model only supports one image while more than one image requested"),
        (400, "Too many images provided. This model supports up to 1 images"),
        (400, "Multiple images are not supported."),
    ],
)
async def test_a_limit_of_one_image_is_no_refusal_of_images(ask, status, message):
    answer = await ask(refuses(status, message), images=[b"one", b"two"])
    assert (takes_one_image(answer), refuses_images(answer), len(answer.attempts)) == (True, False, 1)


@pytest.mark.parametrize(
    ("message", "requests"),
    [("Loading model", 9), ("Model a/b is currently loading", 9), ("Error loading model", 3)],
)
async def test_a_server_is_waited_for_while_it_loads_its_model(ask, message, requests):
    assert len((await ask(*[refuses(503, message)] * 8, says("ok"))).attempts) == requests
