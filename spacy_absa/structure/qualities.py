"""English words and marks that judge. They only show where an opinion is: polarity is the models' work."""

import re
from functools import lru_cache
from typing import NamedTuple

from .words import word_set

OVERALL = "overall"

# For each quality, the adjectives that praise it and those that blame it. A word may name several.
_ADJECTIVES = {
    OVERALL: (
        """good better best great excellent amazing awesome fantastic wonderful brilliant superb perfect
        outstanding exceptional incredible fabulous fab terrific marvellous marvelous impressive nice lovely
        decent fine ok okay alright acceptable adequate passable satisfactory ideal superior stellar splendid
        phenomenal flawless faultless exemplary magnificent remarkable sublime unbeatable delightful enjoyable
        pleasant fun cool happy glad pleased satisfied impressed delighted thrilled favourite favorite
        notch""",
        """bad worse worst terrible awful horrible horrid horrendous dreadful appalling atrocious abysmal poor
        lousy rubbish crap crappy shit shitty mediocre average ordinary middling meh disappointing pathetic
        useless hopeless pointless ridiculous laughable shocking disgraceful unacceptable inadequate inferior
        subpar substandard underwhelming overrated dire woeful grim miserable nasty annoying irritating
        frustrating infuriating stupid silly weird odd sad unhappy disappointed annoyed frustrated angry
        unpleasant wrong dodgy lame lacking limited missing nonexistent""",
    ),
    "manner": (
        """friendly kind polite courteous helpful attentive welcoming warm caring patient cheerful charming
        professional respectful considerate thoughtful accommodating gracious hospitable personable pleasant
        nice lovely sweet gentle calm reassuring supportive encouraging understanding sympathetic approachable
        compassionate smiling chatty efficient knowledgeable""",
        """rude unfriendly unhelpful impolite surly grumpy arrogant dismissive condescending patronising
        patronizing indifferent inattentive unprofessional disrespectful pushy aggressive abrupt curt snobby
        smug hostile cold impatient obnoxious sullen uninterested disinterested unwelcoming lazy""",
    ),
    "skill": (
        "knowledgeable skilled competent experienced expert thorough careful professional talented organised "
        "organized informative",
        "incompetent clueless careless sloppy disorganised disorganized chaotic untrained unprofessional",
    ),
    "honesty": (
        "honest transparent trustworthy fair upfront genuine",
        "dishonest misleading sneaky shady unfair deceptive fake greedy hidden",
    ),
    "speed": (
        "fast quick speedy prompt swift rapid snappy instant responsive efficient punctual timely early",
        "slow sluggish laggy late delayed overdue unresponsive inefficient endless long lengthy",
    ),
    "price": (
        "cheap inexpensive affordable reasonable economical free fair worth priced competitive",
        "expensive overpriced pricey pricy costly steep extortionate exorbitant outrageous unaffordable",
    ),
    "looks": (
        """beautiful gorgeous pretty stunning stylish elegant attractive sleek cute handsome chic smart classy
        modern shiny scenic picturesque spectacular""",
        "ugly hideous unattractive tacky garish dated outdated drab dingy shabby tired worn old dull faded",
    ),
    "cleanliness": (
        "clean spotless tidy neat immaculate pristine hygienic fresh",
        """dirty filthy grubby grimy dusty stained smelly mouldy moldy musty damp sticky messy untidy unclean
        disgusting gross slimy unhygienic""",
    ),
    "size": (
        "big large huge spacious roomy generous ample wide airy massive enormous plentiful compact",
        "small tiny cramped narrow tight short stingy meagre meager skimpy poky oversized baggy",
    ),
    "weight": ("light lightweight portable slim compact", "heavy bulky cumbersome clunky"),
    "comfort": (
        "comfortable comfy cosy cozy soft warm snug plush supportive silky smooth relaxing",
        """uncomfortable hard lumpy scratchy itchy stiff rough painful hot cold freezing chilly stuffy
        draughty drafty""",
    ),
    "taste": (
        """delicious tasty yummy fresh flavourful flavorful juicy tender crispy crisp crunchy moist creamy
        rich hot sweet spicy authentic succulent fluffy""",
        """bland tasteless stale soggy greasy oily dry salty bitter sour burnt raw cold lukewarm tough chewy
        rubbery watery overcooked undercooked inedible disgusting flavourless flavorless mushy rotten""",
    ),
    "calm": (
        "quiet silent peaceful calm tranquil relaxed relaxing",
        "loud noisy deafening rowdy crowded overcrowded busy packed hectic",
    ),
    "ease": (
        """easy simple intuitive straightforward convenient effortless painless seamless smooth quick clear
        handy accessible""",
        """difficult hard complicated confusing awkward fiddly clunky cumbersome tricky impossible unclear
        vague inconvenient unintuitive cluttered tedious unusable""",
    ),
    "build": (
        "sturdy solid durable robust strong tough",
        """flimsy fragile weak brittle wobbly loose shoddy thin broken cracked damaged dented torn rusty
        leaky""",
    ),
    "function": (
        """reliable dependable stable consistent accurate precise effective powerful useful practical
        versatile""",
        """unreliable unstable inconsistent inaccurate buggy glitchy faulty defective broken dead patchy
        spotty flaky erratic ineffective janky""",
    ),
    "clarity": (
        "bright sharp clear crisp vivid vibrant colourful colorful airy light",
        "dim dark blurry grainy fuzzy muffled tinny muddy distorted gloomy",
    ),
    "interest": (
        "interesting engaging exciting gripping entertaining funny fun witty clever original varied lively",
        "boring dull tedious repetitive predictable bland stale",
    ),
    "safety": ("safe secure", "unsafe dangerous insecure scary"),
}
# Verbs, nouns and adverbs: those that praise, and those that blame or tell of trouble.
_OTHERS = (
    """love loves loved loving liked adore adored enjoy enjoys enjoyed recommend recommended appreciate
    appreciated works worked lasts lasted fits rocks well bargain steal gem delight pleasure joy treat
    lifesaver perfection kudos plenty""",
    """hate hates hated dislike disliked regret avoid sucks sucked stinks stank smells smelled reeks broke
    breaks crash crashes crashed crashing freezes froze lags leaks leaked leaking rattles rattled squeaks
    creaks fails failed died dies drains drained overheats overheated hurts ripped snapped shrank peeled fell
    stopped waited queued forgot forgotten lost ignored refused lied overcharged charged cost costs ruined
    lacks lacked messed cancelled canceled shame pity joke nightmare disaster mess waste scam ripoff fortune
    disgrace disappointment letdown garbage trash junk pain hassle problem problems issues bugs delays forever
    ages complaint complaints""",
)
_ADJECTIVE_ENDING = re.compile(r"\w{3,}(?:ful|less|ous)|\w{4,}[ai]ble|un\w{3,}(?:ed|ing)")
_NO_JUDGEMENTS = word_set(
    """wireless cordless stainless contactless regardless nevertheless nonetheless previous various numerous
    obvious handful mouthful spoonful timetable vegetable turntable available possible united unpacked
    unlocked unboxing hardly lately shortly highly fairly largely simply kindly lighter cleaner freezer
    honestly clearly nearly prettily"""
)
_STRETCHED = re.compile(r"(\w)\1{2,}")
_ENDINGS = (("ily", "y"), ("bly", "ble"), ("ly", ""), ("ier", "y"), ("iest", "y"))
_DEGREES = (("er", ""), ("er", "e"), ("est", ""), ("est", "e"))

EMOJI = "\u2600-\u27bf\u2b50\u2b55\U0001f300-\U0001faff"
_MARK = re.compile(
    rf"[{EMOJI}][{EMOJI}\u200d\ufe0f]*|[\u200d\ufe0f]+|[:;=]['-]?(?:[()]+|[DPp/])|</?3+|\d\d?(?:[.,]\d)?/(?:5|10)"
)


class Judgement(NamedTuple):
    sign: int  # 1 for praise, -1 for blame, 0 where the word does not tell
    qualities: frozenset[str] = frozenset()
    is_adjective: bool = False


def _known_words() -> dict[str, Judgement]:
    known = {
        word: Judgement(sign) for sign, words in zip((1, -1), _OTHERS, strict=True) for word in words.split()
    }
    for quality, sides in _ADJECTIVES.items():
        for sign, words in zip((1, -1), sides, strict=True):
            for word in words.split():
                earlier = known.get(word, Judgement(sign))
                known[word] = Judgement(
                    sign if sign == earlier.sign else 0, earlier.qualities | {quality}, True
                )
    return known


_KNOWN = _known_words()


def is_mark(word: str) -> bool:
    """An emoji, an emoticon or a score such as 4/5."""
    return _MARK.fullmatch(word) is not None


@lru_cache(maxsize=20_000)
def judgement_of(word: str) -> Judgement | None:
    """What a lower-case word says, also when stretched ("slooow"), compared or made an adverb."""
    if word in _NO_JUDGEMENTS:
        return None
    for form in (word, _STRETCHED.sub(r"\1\1", word), _STRETCHED.sub(r"\1", word)):
        if form in _KNOWN:
            return _KNOWN[form]
    for ending, stem_ending in (*_ENDINGS, *_DEGREES):
        found = _KNOWN.get(word.removesuffix(ending) + stem_ending) if word.endswith(ending) else None
        if found and found.is_adjective:
            return found._replace(is_adjective=not ending.endswith("ly"))
    if _ADJECTIVE_ENDING.fullmatch(word):
        return Judgement(0, is_adjective=True)
    return Judgement(0) if is_mark(word) else None
