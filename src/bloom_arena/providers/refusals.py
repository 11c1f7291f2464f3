"""What a provider's error says, and whether waiting can cure it."""

import json
import math
import re
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2

from bloom_arena.providers.known import Provider
from bloom_arena.providers.shapes import dig, parse
from bloom_arena.records import Answer

NO_CREDIT = re.compile(
    r"insufficient[_ ](quota|balance|credit|funds)|credit balance|out of credits?|no credits?"
    r"|billing_(hard_limit|not_active)|spend(ing)? (limit|cap)|credits are depleted",
    re.I,
)
NO_QUOTA = re.compile(r"\blimit: 0\b")  # Gemini, of a model that the plan leaves out
NO_IMAGES = re.compile(
    r"(\bnot?\b|n't|\bcannot|\bun(supported|known|expected)|\binvalid content)[^.]{0,60}"
    r"\b(image|vision|multi-?modal)"
    r"|\b(image|vision|multi-?modal)[^.]{0,60}"
    r"(\b(not|only) (supported|enabled|allowed|available)|unsupported)"
    r"|missing data required for image|content\W{0,3} must be a string|at most 0 image|text[- ]only",
    re.I,
)
ONE_IMAGE = re.compile(
    r"\b(one|1|single)( \w+)? image|\b(too many|multiple) images|\bmulti[- ]image"
    r"|number of images[^.]{0,60}\b(exceed|limit|max)|\bimages?\b[^.]{0,40}\b(limit|maximum)( is| of|:)? 1\b",
    re.I,
)
NO_STREAM = re.compile(
    r"verified to stream|\bstream(ing)?\b[^.]{0,40}\b(not (supported|allowed|available)|unsupported|disabled)"
    r"|(not support|unsupported \w+:?)\W{1,3}stream(ing)?\b|\bstream\W{1,3}(does not support|must be false)",
    re.I,
)
LOADING = re.compile(
    r"(?<!error )(?<!failed )(?<!while )\bloading (the )?model|\b(is|still|currently) (loading|being loaded)"
    r"|warming up|starting up",
    re.I,
)


@dataclass
class Refusal:
    """A request that brought no answer."""

    message: str
    status: int | None = None
    """The code in the error's body where there is one, as errors also come inside a 200."""
    labels: str = ""
    """The error's type, code and parameter."""
    retry_after: float | None = None
    dropped: bool = False
    """The connection broke, which may not happen twice."""

    @property
    def text(self) -> str:
        return f"{self.message} {self.labels}"

    @property
    def oversized(self) -> bool:
        """Whether the request alone is more than a rate limit allows, however long one waits."""
        sizes = re.search(r"Limit:? (\d{1,9}),.*Requested:? (\d{1,9})", self.message)
        return "too large" in self.message.lower() or bool(sizes and int(sizes[2]) > int(sizes[1]) > 0)

    @property
    def may_be_oversized(self) -> bool:
        """Azure has the same words for a request that is too large and for one that comes too soon."""
        return self.status == 429 and "token rate limit" in self.message.lower()

    @property
    def rate_limited(self) -> bool:
        return self.status == 429 and self.transient

    @property
    def by_the_minute(self) -> bool:
        return bool(re.search(r"per[ _-]?min|\b[TR]PM\b", self.text, re.I))

    @property
    def about_streaming(self) -> bool:
        return bool(NO_STREAM.search(self.message)) or "stream" in self.labels.split()

    @property
    def loading(self) -> bool:
        """Whether the server is still loading its model."""
        return self.status in (500, 502, 503) and bool(LOADING.search(self.message))

    @property
    def transient(self) -> bool:
        """Whether the same request may succeed a little later."""
        lasting = (NO_CREDIT, NO_QUOTA, NO_IMAGES, ONE_IMAGE)
        if self.oversized or any(words.search(self.text) for words in lasting):
            return False
        if self.status == 402:  # OpenRouter names a wait when calls under way have reserved the credit.
            return self.retry_after is not None
        return self.dropped or self.status in (408, 429, 500, 502, 503, 504, *range(520, 525), 529)

    @property
    def bad_key(self) -> bool:
        """Gemini answers a wrong key with 400."""
        return self.status == 401 or (self.status == 400 and "api key" in self.message.lower())

    @property
    def no_credit(self) -> bool:
        return self.status == 402 or bool(NO_CREDIT.search(self.text))

    def explain(self, provider: Provider) -> str:
        """The provider's own words, and the next step where they don't give it."""
        advice = ""
        if self.bad_key and provider.key_variable:
            advice = f"Check the key in {provider.key_variable}."
        elif self.bad_key:
            advice = "A key is sent only to a provider that has api_key_env in bloom.toml."
        elif self.no_credit:
            advice = "Add credit to the account, or pick another provider."
        elif self.transient and self.retry_after:
            advice = f"It asks for a wait of {math.ceil(self.retry_after)} s. Try again after that."
        elif "can handle the requested parameters" in self.message:
            advice = "No host of this model applies all of the contestant's settings. Leave some out."
        elif (
            self.status == 404 and not NO_IMAGES.search(self.text)
        ) or "Unexpected endpoint" in self.message:
            advice = f"Check the model's name, and the base URL {provider.address} (most end in /v1)."
        who = f"{provider.title} answered {self.status}" if self.status else provider.title
        return f"{who}: {self.message}" + (f" — {advice}" if advice else "")


def refuses_images(answer: Answer) -> bool:
    """Whether the call failed because the model takes no images."""
    return _failed_with(NO_IMAGES, answer) and not takes_one_image(answer)


def takes_one_image(answer: Answer) -> bool:
    """Whether the call failed because it held more than one image."""
    return _failed_with(ONE_IMAGE, answer)


def _failed_with(words: re.Pattern[str], answer: Answer) -> bool:
    said = answer.attempts[-1].message if answer.attempts else answer.error
    return bool(answer.error and words.search(said or ""))


def error_in(body: Any) -> Refusal | None:
    """The error in a body or a stream event, in any of the shapes that providers give it."""
    body = dig(dict, body, 0) or body
    if not isinstance(body, dict):
        return None
    holders = (body, dig(dict, body, "x_groq"), dig(dict, body, "choices", 0))
    error = next((holder["error"] for holder in holders if holder and holder.get("error")), None)
    if error is None and "choices" not in body and (body.get("message") or body.get("detail")):
        error = body
    if error is None:
        return None
    if not isinstance(error, dict):
        error = {**body, "message": f"{error} {dig(str, body, 'message') or ''}".strip()}
    said = error.get("message") or error.get("detail") or error
    message = _in_words(said if isinstance(said, str) else json.dumps(said))
    if raw := dig(str, error, "metadata", "raw"):
        cause = dig(str, parse(raw), "error", "message")
        message = f"{message}: {cause or _in_words(raw)}"
    code = str(error.get("code"))
    return Refusal(
        message,
        status=int(code) if re.fullmatch(r"[45][0-9][0-9]", code) else None,
        labels=" ".join(filter(None, (dig(str, error, label) for label in ("type", "code", "param")))),
    )


def _in_words(text: str) -> str:
    """JSON loses its quotes and brackets, since people will read it. Other text stays as it is."""
    if not isinstance(parse(text), dict | list):
        return text
    return re.sub(r'"(?:\\.|[^"\\])*+"|[][{}]', lambda found: parse(found[0]) or "", text)


def refusal_of(response: httpx2.Response, body: str) -> Refusal:
    """Why a response that is not an answer is not one."""
    if response.is_redirect:
        target = re.sub(r"(?<=//)[^/]*@|[?#].*", "", response.headers.get("location", "another address"))
        return Refusal(
            f"It redirects to {target}. If you trust that, make it the base URL.", response.status_code
        )
    refusal = error_in(parse(body))
    if refusal is None:
        said = "" if body.lstrip().startswith("<") else _in_words(body).strip()
        if response.is_success:
            said = f"That is not an API's reply. Check the base URL, which usually ends in /v1. {said}"
        refusal = Refusal(said or response.reason_phrase or "No reason was given.")
    if not response.is_success:
        refusal.status = response.status_code
    refusal.retry_after = _retry_after(response.headers, refusal.message, refusal.status)
    return refusal


def _retry_after(headers: httpx2.Headers, message: str, status: int | None) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", headers.get(name, "")):
            return float(headers[name]) * unit
    try:
        return max(parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(), 0)
    except (KeyError, ValueError, OverflowError):
        pass
    # Gemini names the wait only in its message, as OpenAI and Azure do at times: "try again in 1m2.5s".
    if said := re.search(
        r"(?:try again|retry) (?:in|after) ((?:\d{1,6}(?:\.\d+)? ?(?:ms|[hms]))+)", message, re.I
    ):
        units = {"h": 3600, "m": 60, "s": 1, "ms": 0.001}
        parts = re.findall(r"([\d.]+) ?(ms|[hms])", said[1].lower())
        return sum(float(count) * units[unit] for count, unit in parts)
    # OpenRouter gives the moment at which its limit starts anew, in milliseconds.
    if re.fullmatch(r"\d{13}", reset := headers.get("x-ratelimit-reset", "")) and status == 429:
        return max(int(reset) / 1000 - time.time(), 0)
    return None
