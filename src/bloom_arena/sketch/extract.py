"""Finds the sketch in a reply: after the reasoning, in the right block, with the blocks that it needs."""

import re
from collections.abc import Callable
from dataclasses import replace

from bloom_arena.records.thoughts import THOUGHT_CLOSES, THOUGHT_OPENS
from bloom_arena.sketch import page
from bloom_arena.sketch.blocks import Block, blocks, is_script
from bloom_arena.sketch.files import files_for
from bloom_arena.sketch.revisions import declared_in, is_offer, stand_ins, with_corrections
from bloom_arena.sketch.scanner import scan
from bloom_arena.sketch.versions import BOTH, ONLY_1

MAX_PAGES = 10  # without scripts; each is parsed with all the styles of the reply
_WRAPPER = re.compile(
    r"\A\s*(<(answer|artifact)\b[^<>]*>|<\|(begin_of_box|START_RESPONSE)\|>)\n?"
    r"|(</(answer|artifact)>|\[END FINAL RESPONSE\])\s*\Z"
)
# Tokens of a chat template, which a server that is set up wrongly lets through.
_LAST_TOKEN = re.compile(r"(<[|\uff5c][\w\u2581]{1,40}[|\uff5c]>|</s>|<end_of_turn>|<eos>)\s*\Z")
_QUOTED = re.compile(r"""(?<![\w\\`])(["'`])(?:\\.|(?!\1)[^\\\n]){1,200}+\1|^[ \t]*//.*""", re.M)
_STARTS = re.compile(r"\bnew\s+p5\s*\(")
_ADDS_METHOD = re.compile(r"^([\w$]+)\.prototype\.([\w$]+) *=", re.M)
_CUT_OFF_IN_CODE = "The reply was cut off in the middle of its code."


class NoSketchError(Exception):
    """The reply holds no sketch. The message says what it holds instead."""


class CutOffError(NoSketchError):
    """The reply visibly stops before its end."""


def extract(reply: str, maybe_cut_off: bool) -> Block:
    reply = _LAST_TOKEN.sub("", reply)
    answer = _WRAPPER.sub("", _after_reasoning(reply))
    if THOUGHT_OPENS.search(answer) and not _only_in_code(THOUGHT_OPENS, answer):
        raise CutOffError("The reply was cut off while the model was still reasoning.")
    found = blocks(answer)
    if _is_cut_off(found[-1]):
        raise CutOffError(_CUT_OFF_IN_CODE)
    candidates = [block for block in found if block.completeness or (block.is_javascript and block.code)]
    if answer != reply and not answer.strip():
        raise NoSketchError("The reply holds reasoning, and no answer after it.")
    if painting := _painting(found, candidates):
        return painting
    if not candidates:
        raise NoSketchError("The reply holds no code.")
    main = _main(candidates)
    parts = _parts(main, candidates)
    unused = [block for block in candidates[candidates.index(main) :] if block not in parts]
    later = [block for block in unused if block.is_javascript and not block.markup]
    code = with_corrections(page.join([block.code for block in parts]), later)
    sketch = replace(main, code=code)
    if maybe_cut_off and _unfinished(sketch):
        raise CutOffError(_CUT_OFF_IN_CODE)
    markup = _with_page(sketch, found).markup
    if not main.markup or code != main.code:
        markup = page.without_lines(markup)
    files = files_for(code, [block for block in found if block not in parts])
    return replace(sketch, markup=page.with_files(markup, files))


def _is_cut_off(last: Block) -> bool:
    """An unclosed fence alone proves nothing: models forget to close one around code that is complete."""
    if not last.left_open or not (last.completeness or last.is_javascript):
        return False
    return _unfinished(last) if last.code else bool(last.tag or last.markup)


def _unfinished(block: Block) -> bool:
    # A module's await would stop the parser before it got to the end.
    is_module = block.markup.endswith(page.MODULE)
    return scan(re.sub(r"\bawait\b", "", block.code) if is_module else block.code).unfinished


def _after_reasoning(reply: str) -> str:
    """The answer starts at the top, after the first closing tag, or else after the last."""
    unquoted = _QUOTED.sub(lambda quote: " " * len(quote[0]), reply) if THOUGHT_CLOSES.search(reply) else ""
    ends = [tag.end() for tag in THOUGHT_CLOSES.finditer(unquoted)]
    if not ends:
        return reply
    for start in (0, ends[0]):
        if start < ends[-1] and _only_in_code(THOUGHT_CLOSES, reply[start:]):
            return reply[start:].lstrip("\n") if start else reply
    return reply[ends[-1] :].lstrip("\n")


def _only_in_code(tag: re.Pattern[str], text: str) -> bool:
    """Whether each such tag is in a string or a comment, as it must be when its code parses."""
    holders = (block.code for block in blocks(text) if tag.search(block.code))
    return sum(len(tag.findall(code)) for code in holders if is_script(code)) >= len(tag.findall(text))


def _painting(found: list[Block], candidates: list[Block]) -> Block | None:
    """The page that paints without a script, unless the reply gives it one."""
    # A fence without a tag may well hold a command or a list of files.
    scripts = (b for b in candidates if (b.tag or is_script(b.code)) and not is_offer(b))
    if any(b.completeness or b.markup for b in candidates) or any(scripts):
        return None
    pages = [_with_page(block, found) for block in [b for b in found if b.markup][-MAX_PAGES:]]
    pages = [block for block in pages if page.paints(block.markup)]
    return _last_long(pages, lambda block: block.markup) if pages else None


def _main(candidates: list[Block]) -> Block:
    """The last of the most complete blocks, skipping templates, excerpts, outlines and snippets."""
    scores = [
        (b.completeness > 1, b.is_javascript, not stands_in, b.completeness, not b.is_outline)
        for b, stands_in in zip(candidates, stand_ins(candidates), strict=True)
    ]
    best = max(scores)
    tied = [block for block, score in zip(candidates, scores, strict=True) if score == best]
    return _last_long(tied, lambda block: block.code)


def _last_long(rivals: list[Block], text: Callable[[Block], str]) -> Block:
    longest = max(len(text(block)) for block in rivals)
    return next(block for block in reversed(rivals) if len(text(block)) * 4 >= longest)


def _parts(main: Block, candidates: list[Block]) -> list[Block]:
    """The main block, and for a sketch in several files, the blocks that complete or start it."""
    others = [b for b in candidates if b.is_javascript and b.completeness < 3 and b is not main]
    sources = {name: block for block in others for name in declared_in(block)}
    chosen, declared = [main], set(declared_in(main))
    for block in chosen:
        missing = block.scanned.external - BOTH - ONLY_1
        for name in sorted(missing | {"draw", "preload"} if main.completeness == 2 else missing):
            source = sources.pop(name, None)
            if source and declared.isdisjoint(declared_in(source)):
                chosen.append(source)
                declared |= declared_in(source)
    if not any(_STARTS.search(block.code) for block in chosen) and "setup" not in declared:
        starters = [block for block in others if _STARTS.search(block.code)]
        chosen += [block for block in starters if block.scanned.external & declared][:1]
    wanted = set(map(id, chosen + _extensions(chosen, others, declared)))
    return [block for block in candidates if id(block) in wanted]


def _extensions(chosen: list[Block], others: list[Block], declared: set[str]) -> list[Block]:
    """Blocks that only give a class of the sketch a method that is called, and that it lacks."""
    called = {name for block in chosen for name in block.scanned.methods}
    given = {pair for block in chosen for pair in _ADDS_METHOD.findall(block.code)}
    sources = {pair: block for block in others for pair in _ADDS_METHOD.findall(block.code)}
    return [
        block
        for (owner, name), block in sources.items()
        if owner in declared and name in called and (owner, name) not in given and not declared_in(block)
    ]


def _with_page(sketch: Block, found: list[Block]) -> Block:
    """A reply in several files may bring the sketch's page, and that page's styles."""
    pages = (block.markup.removesuffix(page.MODULE) for block in reversed(found) if block.markup)
    markup = sketch.markup or next(pages, "")
    styles = "".join(f"<style>\n{block.code}\n</style>" for block in found if block.tag == "css")
    return replace(sketch, markup=markup.replace("</head>", f"{styles}</head>", 1))
