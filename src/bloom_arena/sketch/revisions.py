"""What a later block is to a sketch: a template, an excerpt, a correction or a suggestion."""

import re

from bloom_arena.sketch.blocks import Block
from bloom_arena.sketch.scanner import corrected, scan
from bloom_arena.sketch.versions import BOTH, ONLY_1, ONLY_2

MAX_CORRECTIONS = 10  # each costs two parses of the whole sketch
_HOOKS = {"setup", "draw", "preload", "windowResized", "sketch"}
_SCAFFOLD = {"createCanvas", "resizeCanvas", "windowWidth", "windowHeight", "WEBGL", "background", "p5"}
_DECLARES = re.compile(r"^(?:async +)?(?:function|class|const|let|var) +([\w$]+)", re.M)
_OF_INSTANCE = re.compile(r"^ *(\w+)\.(?:setup|draw) *=", re.M)
_PLACEHOLDER = re.compile(
    r"(//|/\*).{0,60}(\b(code|sketch|logic)\b.{0,40}\b(here|above)\b|\b(paste|TODO)\b)", re.I
)
_WHOLE = re.compile(
    r"\b(complete|final|entire|whole|full)\s+(\w+\s+)?(code|sketch|version|program|script)", re.I
)
# An offer takes the rest of its sentence, as in "If you see an error, ...".
_CUE = re.compile(
    r"(?P<offer>(\b(if (you|it|the)|should you|in case|optional(ly)?|alternativ\w+|variations?|variants?"
    r"|feel free|you (can|could|may|might) (also|try|even))"
    r"|(^|(?<=[.!?] ))\W{0,9}(or|want|for (an?|more|extra)"
    r"|to (?!fix|correct|make (it|this) (work|run))\w+))\b[^.!?\n]*)"
    r"|\b(sorry|apolog\w+|w?h?oops|mistake|typo|forgot|bug|wrong|incorrect|error|correct(ion|ed)"
    r"|ignore|disregard|scratch that|should have"
    r"|fix|fixed(?= *(\W*$|version|code|one|function|class|method|`|draw|setup)))\b",
    re.I | re.M,
)
_OF_BROWSER = re.compile(
    r"[A-Z][a-z]\w*|JSON|NaN|undefined|window|document|console|performance|navigator|print|parse(Int|Float)"
    r"|is(NaN|Finite)|(set|clear)(Timeout|Interval)|(request|cancel)AnimationFrame|inner(Width|Height)"
    r"|devicePixelRatio|addEventListener"
)


def stand_ins(candidates: list[Block]) -> list[bool]:
    """For each block, whether it only looks like the sketch: a template, or an excerpt of an earlier one."""
    longest = max(len(block.code) for block in candidates)
    supplied = {name for block in candidates if not _is_sketch(block) for name in declared_in(block)}
    earlier: set[str] = set()
    found = []
    for block in candidates:
        is_template = block.completeness == 3 and _is_template(block, longest)
        found.append(is_template or _is_excerpt(block, earlier, supplied))
        if _is_sketch(block):
            earlier |= declared_in(block)
    return found


def with_corrections(code: str, later: list[Block]) -> str:
    """The code as the reply leaves it. Only the model's words go into it, and only where it means them to."""
    proposed = [block for block in later if _cue(block) == "fault" or (not _cue(block) and _faults(code))]
    for block in proposed[:MAX_CORRECTIONS]:
        if block.omits_code or (block.completeness and _is_template(block, len(code))):
            continue
        new = corrected(code, block.code)
        if new and (_cue(block) or (_restates(block, code) and _faults(new) < _faults(code))):
            code = new
    return code


def declared_in(block: Block) -> frozenset[str]:
    found = block.scanned
    return frozenset(_DECLARES.findall(block.code)) if found.error else found.declared


def is_offer(block: Block) -> bool:
    return _cue(block) == "offer"


def _is_sketch(block: Block) -> bool:
    return bool(block.markup or "getContext" in block.code or declared_in(block) & {"setup", "draw"})


def _is_template(block: Block, longest: int) -> bool:
    """Two of three signs: it paints nothing, has no globals, or has a comment that says where code goes."""
    found = block.scanned
    is_empty = not found.error and found.external <= _SCAFFOLD
    is_bare = found.declared <= _HOOKS
    has_placeholder = bool(_PLACEHOLDER.search(block.code)) and (is_empty or len(block.code) < longest)
    return is_empty + is_bare + has_placeholder >= 2


def _is_excerpt(block: Block, earlier: set[str], supplied: set[str]) -> bool:
    """It repeats some earlier definitions and leans on the rest, unlike a rewrite that forgets one."""
    found = block.scanned
    if (hook := _OF_INSTANCE.search(block.code)) and hook[1] in found.external - {"window"}:
        return True
    lacked = ((found.external | found.own) & earlier) - found.declared - supplied - BOTH - ONLY_1
    repeated = found.declared & earlier
    is_partial = repeated and len(lacked) >= max(1, len(repeated - _HOOKS))
    return bool(is_partial) and not _WHOLE.search(_last_words(block))


def _restates(block: Block, code: str) -> bool:
    """Whether most of its words are the code's, as they are in a corrected copy."""
    words = set(re.findall(r"\w+", block.code))
    return 4 * len(words.intersection(re.findall(r"\w+", code))) >= 3 * len(words)


def _last_words(block: Block) -> str:
    """The prose that leads up to a block, and any comment that heads it."""
    heading = re.match(r"\s*//(.*)", block.code)
    paragraphs = re.split(r"\n\s*\n", block.lead[-600:])[-3:]
    return "\n".join([*paragraphs, heading[1] if heading else ""])


def _cue(block: Block) -> str | None:
    """Whether the last thing said before a block is that it is an "offer", or that there was a "fault"."""
    cues = list(_CUE.finditer(_last_words(block)))
    return None if not cues else "offer" if cues[-1]["offer"] else "fault"


def _faults(code: str) -> frozenset[str]:
    """What shows in any language that a sketch needs correcting: its syntax, or undefined names."""
    found = scan(code)
    if found.error:
        return frozenset({"syntax"})
    return frozenset(
        name for name in found.external - BOTH - ONLY_1 - ONLY_2 if not _OF_BROWSER.fullmatch(name)
    )
