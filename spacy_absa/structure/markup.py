"""HTML and Markdown in a review: which characters are layout, and what an entity stands for.

Reviews are mostly prose, with "<3", "a < b" and "5*" in it, and a parser would lose the offsets. So only what
is unmistakably markup counts. Each pattern stops at the next opening mark, which keeps the search linear.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

from .words import word_set

_BLOCK_TAGS = word_set(
    """address article aside blockquote body br caption center dd details div dl dt figcaption figure footer
    form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol p pre section summary table tbody tfoot thead
    title tr ul"""
)
_SPACING_TAGS = word_set("td th img video audio iframe")
_INLINE_TAGS = word_set(
    """a abbr b big cite code del em font i ins kbd label mark nobr q s small span strike strong sub sup tt u
    wbr"""
)
_TAGS = _BLOCK_TAGS | _SPACING_TAGS | _INLINE_TAGS

_ATTRIBUTE = r"""\s++[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
# Only these attributes can come first with no value: "a<b and c>d" is no tag.
_FLAG = r"\s++(?:hidden|noshade|nowrap|open|controls|compact|reversed|itemscope|data-[\w-]++)(?![\w:=-])"
_ATTRIBUTES = rf"(?:(?:{_ATTRIBUTE}|{_FLAG})(?:{_ATTRIBUTE}|\s++[\w-]++)*+)?"
_LESS, _GREATER = "&(?:amp;)?lt;", "&(?:amp;)?gt;"
_ESCAPED_ATTRIBUTES = rf"(?: [\w:-]++=(?:(?!{_LESS}|{_GREATER})[^<>\n])*+)?"
_RULE = r"-{3,}+|={3,}+|_{3,}+|```\w*+|(?<=\n\n)\*{3,}+|\|[ :|]*+-[-:| ]*+"
_TARGET = r"""\]\((?:https?:|www\.|mailto:|[/#])(?:[^()\s]|\([^()\s]*+\))*+(?: "[^"\n]*+")?\)"""
_ENTITY = re.compile(
    r"&(?:amp;){0,2}(?P<code>#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]\w{1,31};|nbsp|(?:quot|amp)\b)|&amp;"
)
_MARKUP = re.compile(
    "|".join(
        (
            rf"(?P<tag><(?:/| (?=br\b))?(?P<name>[a-z][\w:]*+){_ATTRIBUTES}\s*+(?:/ ?)?>)",
            rf"(?P<escaped_tag>{_LESS}/?(?P<escaped_name>[a-z]\w*+){_ESCAPED_ATTRIBUTES} ?/?{_GREATER})",
            r"(?P<video>\[\[VIDEOID:\w*+\]\])",  # as Amazon's reviews have it
            r"(?P<hidden><!--(?:(?!<!--)[\s\S])*?-->|<!doctype[^<>]*+>|!\[[^][\n]*+\]\([^()\s]*+\))",
            rf"(?P<rule>^ {{0,3}}(?:{_RULE})(?=[ \r]*+$))",
            r"(?P<heading>^ {0,3}#{1,6}(?= ))",
            r"(?P<quote>^ {0,3}(?:(?:>|&gt;) ?)++(?![\d.:(<_=]))",
            rf"(?P<link>\[(?=[^][\n]++(?P<target>{_TARGET})))",
            r"(?P<escaped_line>(?-i:(?<=[.!?])(?:(?:\\r)?\\n)++|(?:(?:\\r)?\\n)++(?![a-z])))",  # not C:\new
            r"(?P<escape>\\[*_#~>.!()\[\]-])",
            r"(?P<emphasis>\*++|_++|~~++|`++)",
            r"(?P<pipe>\|)",
            r"(?P<line>\n)",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
_CODE = re.compile(r"<(script|style)\b[^<>]*+>[^<]*+</\1>", re.IGNORECASE)
_SIGN = re.compile(r"[<>&*_~`#|\\]|\][(\]]|---|===")


class Markup(NamedTuple):
    start: int
    end: int
    is_space: bool = False  # it parts the words around it
    is_block: bool = False  # it ends a sentence


def may_hold_markup(text: str) -> bool:
    return _SIGN.search(text) is not None


def find_markup(text: str) -> list[Markup]:
    """The stretches that are not text, in order. One of no width marks the end of a heading."""
    if not may_hold_markup(text):
        return []
    code = (Markup(*match.span(), True, True) for match in _CODE.finditer(text))
    blanks = (Markup(start, end, True) for start, end, meaning in find_entities(text) if not meaning.strip())
    found: list[Markup] = []
    for each in sorted([*code, *blanks, *_scan(text)], key=lambda each: (each.start, -each.end)):
        if not found or found[-1].end <= each.start:
            found.append(each)
    return found


def stands_for_space(markup: str) -> bool:
    """Whether a piece of markup parts the words around it, as `<br>` does and `<b>` does not."""
    return markup == "|" or any(each.is_space for each in find_markup(markup))


def find_entities(text: str) -> Iterator[tuple[int, int, str]]:
    """Each entity's offsets and meaning. Exports often escape twice, as in `&amp;quot;`."""
    for match in _ENTITY.finditer(text):
        code = match["code"]
        if code and (code[0] == "#" or code in html5):
            yield *match.span(), html.unescape(f"&{code}")
        elif match[0].startswith("&amp;"):
            yield match.start(), match.start() + len("&amp;"), "&"


def unescape(word: str) -> str:
    """A token as it reads. Unlike `html.unescape`, this leaves "cut&copy" alone."""
    for start, end, meaning in reversed(list(find_entities(word))):
        word = word[:start] + (meaning or word[start:end]) + word[end:]
    return word


def _scan(text: str) -> Iterator[Markup]:
    opened: dict[str, Markup] = {}  # the emphasis of this line that waits for its closing mark
    in_heading, in_table = False, text.startswith("|")
    for match in _MARKUP.finditer(text):
        start, end = match.span()
        match match.lastgroup:
            case "tag" | "escaped_tag":
                yield from _tag(match)
            case "hidden" | "video":
                yield Markup(start, end, is_space=True)
            case "escaped_line":
                yield Markup(start, end, True, True)
            case "rule" | "heading":
                in_heading = match.lastgroup == "heading"
                yield Markup(end - len(match[0].lstrip()), end, True, True)
            case "quote":
                yield Markup(end - len(match[0].lstrip()), start + len(match[0].rstrip()))
            case "link":
                yield from (Markup(start, end), Markup(*match.span("target")))
            case "escape":
                yield Markup(start, start + 1)
            case "emphasis":
                if match[0] in opened and _can_close(text, start, end):
                    yield from (opened.pop(match[0]), Markup(start, end))
                elif end - start <= 3 and _can_open(text, start, end):
                    opened[match[0]] = Markup(start, end)
            case "pipe" if in_table:
                yield Markup(start, end, is_space=True)
            case "line":
                if in_heading or in_table:
                    yield Markup(start, start, is_block=True)
                opened.clear()
                in_heading, in_table = False, text.startswith("|", end)


def _tag(match: re.Match[str]) -> Iterator[Markup]:
    """A bare word in angle brackets that HTML does not know, such as "<sigh>", is text."""
    name = (match["name"] or match["escaped_name"]).lower()
    if name in _TAGS or (match["tag"] and any(sign in match[0] for sign in "/=:")):
        yield Markup(*match.span(), name in _BLOCK_TAGS or name in _SPACING_TAGS, name in _BLOCK_TAGS)


def _can_open(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1 : start], text[end : end + 1]
    return not before.isalnum() and before != "/" and after.strip() not in "-^.,;:=)/"


def _can_close(text: str, start: int, end: int) -> bool:
    before, after = text[start - 1], text[end : end + 1]
    return not before.isspace() and not (before.isalnum() and after.isalnum())
