"""Where a writer left out a space, as in "spotless.the breakfast", and where there is none to leave out."""

import re
from collections.abc import Iterator, Sequence

from .qualities import EMOJI, judgement_of
from .words import ADVERBS, COPULAS, DETERMINERS, PREPOSITIONS, word_set

_LETTER = r"[^\W\d_]"
_GAP = re.compile(
    "|".join(
        (
            r"(?P<address>(?:://|\bwww\.|@|\.[a-z]{2,3}/)[^\s<>]*+)",
            r"(?P<stop>\.(?<!\.\.)[)\"”]?(?=[^\W_]))",
            rf"(?P<exclamation>[!?][.)\"”]?(?={_LETTER}{{2}}|[IiAa][ '’]|\d))",
            rf"[,;](?:(?<=[\d)!.%*][,;])(?={_LETTER})|(?<={_LETTER}[,;])(?=\d)|(?<=\w;)(?={_LETTER}{{2}}))",
            rf":(?<={_LETTER}{{2}}:)(?=\d)",
            rf"[-•+](?<![^\n][-•+])(?={_LETTER})",  # a bullet
            rf"(?P<emoji>[{EMOJI}](?<=[\w.!?][{EMOJI}]))",
            rf"[{EMOJI}\ufe0f。！？，；](?=\w)",
        )
    )
)
_WORD_BEFORE = re.compile(r"(?:(\w+) )?([\w'’]*)[^\w\s]?$")
_NAME = re.compile(r"[\w-]{1,63}(?:\.[\w-]{1,63}){0,5}")
_LOOK_BACK = 40

# The ends of host and file names.
_ENDINGS = word_set(
    """com org net edu gov mil biz io co uk de fr es nl eu ca au nz ie ru cn jp br ch se dk pl za mx pt fi
    kr ai ly gg fm xyz pdf docx xls xlsx ppt pptx csv tsv txt rtf odt md json jsonl xml yml yaml toml ini
    cfg conf html htm css js ts jsx tsx py rb rs php java cpp sh exe dll msi dmg pkg apk ipa iso img sys dat
    db sql tmp bak rar tar gz 7z jpg jpeg png gif svg webp heic tif tiff bmp psd dng mp3 mp4 m4a wav flac
    ogg avi mov mkv epub mobi gpx ics aspx"""
)
# These also start sentences. After a word that judges, they are taken to.
_DOUBTFUL_ENDINGS = word_set(
    "app zip doc bin bat log shop store info online site dev tech cloud raw jar config env tv"
)
# And these mostly do, unless nothing follows them.
_WORDLIKE_ENDINGS = word_set("in it is me no so to us be at")


def find_gaps(text: str) -> Iterator[int]:
    """The offsets at which a space is missing."""
    for match in _GAP.finditer(text):
        if match.lastgroup == "emoji":
            yield match.start()
            if text[match.end() : match.end() + 1].isalnum():
                yield match.end()
        elif match.lastgroup != "address" and (
            match.lastgroup != "stop" or _ends_sentence(text, *match.span())
        ):
            yield match.end()


def continues_name(before: Sequence[str], word: str) -> bool:
    """Whether a word that touches a dot is more of the same name, as in "report.PDF" and "Ph.D"."""
    if len(before) > 1 and _ends_a_verdict(before[-2].lower(), before[-1].lower()):
        return False
    return word.lower() in _ENDINGS or (len(word) == 1 and word.isalpha() and word not in "IiAa")


def _ends_a_verdict(earlier: str, word: str) -> bool:
    return (earlier in COPULAS or earlier in ADVERBS) and judgement_of(word) is not None


def _ends_sentence(text: str, stop: int, after: int) -> bool:
    name = _NAME.match(text, after)
    context = _WORD_BEFORE.search(text[max(stop - _LOOK_BACK, 0) : stop])
    assert name and context, "both patterns match wherever a gap does"
    earlier, left = (context[1] or "").lower(), context[2].lower()
    right, *others = name[0].lower().split(".")
    following = text[name.end() : name.end() + 1]
    if _ends_a_verdict(earlier, left) and right != "com" and following in set(" -") and not others:
        return True  # "it is slow.pdf export fails"
    if following == "@" or not _ENDINGS.isdisjoint((right, *others)):
        return False
    if not left and (earlier in DETERMINERS or earlier in PREPOSITIONS):  # "the .gitignore file"
        return False
    if right[0].isdigit():  # not 3.5, No.5 or v2.1
        return len(left) > 3 and left.isalpha() and not others
    if len(right) == 1:  # not e.g. or Ph.D
        return len(left) > 2 and right in "ia" and following in " '’" and not others
    if right in _DOUBTFUL_ENDINGS:
        return any(map(judgement_of, (earlier, left))) or (
            right == "tv" and (name[0] == "TV" or earlier == "the")
        )
    if right in _WORDLIKE_ENDINGS:
        return following in set(" '’,") and earlier not in {"from", "via", "visit"} and left != "co"
    return "_" not in left + right and (len(left) != 1 or len(right) > 2 or left.isdigit())
