"""Separates the code in a text from the prose around it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from bloom_arena.sketch import page
from bloom_arena.sketch.scanner import Scan, scan

# These look at text rather than at a parse, because a sketch that doesn't parse must be found too.
_SETUP = re.compile(
    r"\b(function|void|def)\s+setup\b|\bnew\s+p5\s*\("
    r"|\bsetup['\"\]]*\s*(\(\s*\)\s*\{|[=:]\s*(async|function|\(|[\w$]+\s*(=>|;)))"
)
_DRAW = re.compile(r"\b(function|void|def)\s+draw\b|\bdraw['\"\]]*\s*=[^=]")
_OMITTED_CODE = re.compile(
    r"^[ \t]*(//|/\*)? *\(?(\.\.\.|…)(?! *(and|then|but|or)\b)(\s|\)|$)"
    r"|^[ \t]*(//|/\*) *\(?(same as (above|before)|(the )?rest of (the |your )?(code|setup|draw)"
    r"|(your )?(existing|previous) code)",
    re.M | re.I,
)
_STARTS_CODE = re.compile(
    r"//|/\*|\*/|[})\]]|['\"]use strict|(async\s+)?function\b[\s*]*+[\w$]*\s*(\(|$)"
    r"|class\s+\w+\s*(extends|\{|$)"
    r"|(let|const|var)\s+([\[{]|[\w$]+\s*([=,;]|//|$))|(import|export)\s.*[;'\"{]$"
    r"|(new\s+)?[\w$.]+\(.*[),;]$"
)
_TOP_LEVEL = re.compile(r"\}|(async|function|class|let|const|var) |(new )?[\w$.]+(\(.*\)| = .*);")
_SENTENCE = re.compile(r"[^\w\s]*\s?([^\W\d][\w'\u2019.,:-]*\s){3}|([-*+>#]+|\d+[.)])\s|\*\*\w|```")
_PAGE_START = re.compile(
    r"<!doctype\s+html|<html\b|(?<=\?>)<svg\b"
    r"|^[ \t]*<(!--|(head|body|script|style|title|meta|link|div|canvas|main|section"
    r"|header|center|h\d|p|span|label|input|button|select|svg)\b)",
    re.I | re.M,
)

_ENDS_LINE = re.compile(r"</\w+\s*>(?=[ \t]*$)", re.M)

_JAVASCRIPT = re.compile(r"|js|jsx|mjs|javascript|ecmascript|p5.*|.*\.js")
# What is left of a fence when a reply is copied from a chat page.
_LABEL = re.compile(r"\A\s*(javascript|js|p5\.?js|sketch\.js)\n", re.I)
# A title or a sign-off in a paragraph of its own, such as "Enjoy" or "Style: calm". These happen to parse.
_WORD = r"[A-Z][a-z]++(?:[:,-] ?[A-Za-z]++)*+ *"
_STRAY_WORD = re.compile(rf"\A\n*+{_WORD}\n\n+|(?<=[;}})])\n\n++{_WORD}\s*+\Z")
_SPAN = re.compile(r"(``?)(?P<ticked>[^`]+)\1|(<pre>)?<code[^<>]*>(?P<tagged>.+)</code>(</pre>)?", re.S)
# Models often put a fence on the line of the words before it, or of the code beside it.
_GLUED_FENCE = re.compile(
    r"(?:(?<=[\w:.!*-])|(?<=\w>)) ?(?=```(?:javascript|js|html|p5[\w.]*) *$)"
    r"|(?:(?<=[;})])|(?<=\w>)) ?(?=``` *$)"
    r"|(?:(?<=^```javascript)|(?<=^```js)) +(?=(?:function|let|const|var) |//)",
    re.M,
)
_OPENING_FENCE = re.compile(r"^ *```(\w.*)\n", re.M)


@dataclass(frozen=True)
class Block:
    """A part of a reply that may be the sketch, or a part of it."""

    code: str
    markup: str = ""
    tag: str = ""
    left_open: bool = False
    """Whether the fence, script element or page around the code is never closed."""
    info: str = ""
    """All the words after the opening fence."""
    lead: str = ""
    """The prose between the block before and this one."""

    @cached_property
    def scanned(self) -> Scan:
        """It is kept here, since a reply can have more blocks than `scan` remembers."""
        return scan(self.code)

    @property
    def completeness(self) -> int:
        """3 for a whole sketch, 2 and 1 for its setup or its draw alone, 0 for anything else."""
        return 2 * bool(_SETUP.search(self.code)) + bool(_DRAW.search(self.code))

    @property
    def omits_code(self) -> bool:
        """Whether a comment or an ellipsis stands for some of its code."""
        return bool(_OMITTED_CODE.search(self.code))

    @property
    def is_outline(self) -> bool:
        """Whether it looks like a sketch with most of its code left out."""
        return "createCanvas" not in self.code or self.omits_code

    @property
    def is_javascript(self) -> bool:
        return bool(_JAVASCRIPT.fullmatch(self.tag))


def _skip_line(state: StateBlock, line: int, _last: int, _silent: bool) -> bool:
    state.line = line + 1
    return True


# Only code fences matter. Without paragraphs and lists, one is found however it is indented.
_MARKDOWN = MarkdownIt("zero").enable(["fence", "blockquote"]).disable(["inline", "text_join"])
_MARKDOWN.block.ruler.at("paragraph", _skip_line)
_MARKDOWN.parse("```")  # Builds its tables of rules now, before threads share it.


def blocks(text: str) -> list[Block]:
    """The blocks of a text, in order and at least one. Code or a page without any fence is one block."""
    text = _STRAY_WORD.sub("", _LABEL.sub("", text))
    if (span := _SPAN.fullmatch(text.strip())) and _SETUP.search(text):
        text = span["ticked"] or span["tagged"]
    if is_script(text):
        return [Block(text.rstrip())]
    fenced = _fenced(_GLUED_FENCE.sub("\n", text))
    if any(block.code.rfind("/*") > block.code.rfind("*/") for block in fenced):
        # A fence in a comment does not close the block that it stands in.
        inside = _OPENING_FENCE.split(text, maxsplit=1)[-1].rpartition("\n```")[0]
        if _SETUP.search(inside) and is_script(inside):
            return [Block(inside.rstrip())]
    if any(block.completeness > 1 for block in fenced):
        return fenced
    before, *after = _OPENING_FENCE.split(text, maxsplit=1)
    if after and (unfenced := _unfenced(before)).completeness > 1:
        return [unfenced, *fenced]
    if any(block.completeness for block in fenced):
        return fenced
    unfenced = _unfenced(text)
    return [unfenced] if unfenced.completeness or not fenced else fenced


def is_script(text: str) -> bool:
    """Parsing is not enough: a single word parses, and so does a whole fenced block, as templates."""
    return not text.lstrip().startswith("```") and scan(text.rstrip()).has_statements


def _fenced(text: str) -> list[Block]:
    found: list[Block] = []
    lines, done = text.split("\n"), 0
    for token in _MARKDOWN.parse(text + "\n"):
        if token.type != "fence" or token.map is None:
            continue
        first, lead, done = len(found), "\n".join(lines[done : token.map[0]]).strip(), token.map[1]
        closed = token.map[1] - token.map[0] > token.content.count("\n") + 1
        # A fence that opens inside another: the model forgot to close the first, or wrapped its reply.
        pieces = _OPENING_FENCE.split(token.content)
        if len(pieces) == 1 or is_script(token.content):
            found.append(_block(token.info, token.content, closed))
        else:
            infos = [token.info, *pieces[1::2]]
            found += [_block(info, code, closed=False) for info, code in zip(infos, pieces[::2], strict=True)]
            found[-1] = replace(found[-1], left_open=not closed)
        found[first] = replace(found[first], info=token.info, lead=lead)
    return found


def _block(info: str, content: str, closed: bool) -> Block:
    tag = re.split(r"[^\w.]", info.strip(" {.").lower(), maxsplit=1)[0]
    is_html = tag == "html" or content.lstrip().startswith("<")
    if is_html and (start := _PAGE_START.search(content)) and not is_script(content):
        found = _page(content[start.start() :])
        return replace(found, left_open=False) if closed else found
    if closed:
        return Block(content.rstrip(), tag=tag)
    return Block(_without_prose(content), tag=tag, left_open=True)


def _unfenced(text: str) -> Block:
    start = _PAGE_START.search(text)
    if start and not any(_STARTS_CODE.match(line.strip()) for line in text[: start.start()].split("\n")):
        found = _page(text[start.start() :])
        if found.code or found.left_open or not _SETUP.search(text):
            return found
    block = Block(_without_prose(text))
    return block if block.completeness or is_script(block.code) else Block("")


def _page(text: str) -> Block:
    """A page, without any prose after its end."""
    ends = list(re.finditer(r"</(script|html)\s*>", text, re.I))
    ended = bool(ends) and ends[-1][1].lower() == "html"
    html = text[: ends[-1].end()] if ended else text
    in_script = re.findall(r"<(/?)script\b", html, re.I)[-1:] == [""]
    end = max((tag.end() for tag in _ENDS_LINE.finditer(html)), default=len(html))
    if not (in_script or re.search(r"</|^[ \t]*<", html[end:], re.M)):
        html = html[:end]
    code, markup = page.split(html)
    lower = html.lower().replace("</body", "</html")
    unclosed = (f"<{tag}" in lower and f"</{tag}" not in lower for tag in ("html", "svg", "style"))
    return Block(code, markup, left_open=in_script or (not code and any(unclosed)))


def _without_prose(text: str) -> str:
    """The text from its first line of code to its last. What lies between is never touched."""
    if is_script(text):
        return text.rstrip()
    lines = text.split("\n")
    code = [index for index, line in enumerate(lines[: _trailing_prose_start(lines)]) if _is_code(line)]
    if not code:
        return ""
    first = code[0] if any(line.strip() for line in lines[: code[0]]) else 0
    return "\n".join(lines[first : code[-1] + 1]).rstrip()


def _trailing_prose_start(lines: list[str]) -> int | None:
    """Where a paragraph of prose follows the last block of code. Nothing from there on is code."""
    last = max((index for index, line in enumerate(lines) if _TOP_LEVEL.match(line)), default=len(lines))
    for index in range(last + 2, len(lines)):
        if lines[index].strip() and not lines[index - 1].strip() and not _is_code(lines[index]):
            return index if lines[last].startswith("}") else None
    return None


def _is_code(line: str) -> bool:
    text = line.strip()
    if _STARTS_CODE.match(text) or text.endswith("{"):
        return True
    if not text or _SENTENCE.match(text):
        return False
    marks = re.sub(r"`[^`]*`|(?<!\S)https?://\S+|^=+$", "", text)
    return line[0].isspace() or bool(re.search(r"[=;{}]", marks)) or marks.count("(") > marks.count(")")
