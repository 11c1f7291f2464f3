"""Input past a stated limit is refused by name, and input just within it is read."""

import pytest

from bloom_arena.records import MAX_REPLY
from bloom_arena.sketch import check, read
from bloom_arena.sketch.page import MAX_TAGS
from bloom_arena.sketch.reading import MAX_FENCES, MAX_LINES
from bloom_arena.sketch.scanner import MAX_CODE, scan

CODE = "function setup() {}"
FENCED = f"\n```js\n{CODE}\n```"

SIZES = {
    "characters": (MAX_REPLY, lambda n: FENCED.rjust(n, "a")),
    "lines": (MAX_LINES, lambda n: "\n" * n + CODE),
    "fences": (MAX_FENCES, lambda n: "a ``` " * (n - 2) + FENCED),
    "tags": (MAX_TAGS, lambda n: "<br>" * (n - 1) + f"\n<script>{CODE}</script>"),
    "code": (MAX_CODE, lambda n: f"{CODE} //".ljust(n, "a")),
}
NESTS = {
    "brackets": ("a = ", "[(", ")]", 2),
    "blocks": ("", "if (a) {", "}", 1),
    "loops": ("", "for (;;) {", "}", 1),
    "callbacks": ("", "a(function () {", "})", 1),
    "templates": ("a = ", "`${", "}`", 1),
}


@pytest.mark.parametrize("what", SIZES)
def test_each_size_is_read_up_to_its_limit(what):
    limit, make = SIZES[what]
    assert read(make(limit)).phase is None
    refused = read(make(limit + 1))
    assert f"{limit:,}" in refused.error.message
    assert not refused.cut_off


@pytest.mark.parametrize("what", NESTS)
def test_a_hundred_levels_are_read_and_endless_nesting_is_refused(what):
    start, opening, closing, levels = NESTS[what]

    def nested(depth):
        return check(start + opening * depth + "a" + closing * depth)

    refused = nested(20_000)
    assert (refused.phase, refused.error.message) == (
        "parse",
        "The code is nested too deeply: over 100 levels.",
    )
    assert nested(100 // levels).phase is None


@pytest.mark.parametrize("link", [" + 'a'", "; else if (a) a"])
def test_a_long_chain_is_not_taken_for_nesting(link):
    assert check("if (a) a = 'a'" + link * 1000).phase is None


def test_each_block_is_scanned_once_however_many_there_are():
    blocks = 2 * scan.cache_info().maxsize
    reply = "".join(f"Step {n}:\n```js\nfunction wave{n}() {{}}\n```\n" for n in range(blocks)) + FENCED
    scan.cache_clear()
    assert read(reply).code == CODE
    assert scan.cache_info().misses <= blocks + 2  # The sketch is scanned as a block, and as the result.
