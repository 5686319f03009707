"""The small words of English, by what they do in a sentence."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PAUSES = word_set(", ; : - -- – — ... .. … . ， ； 、")
COMMAS = word_set(", ; ， ；")
SEPARATORS = word_set("/ | + • ·")
BULLETS = word_set("- * • + – — · ◦ ▪ ● ‣")
COORDINATORS = word_set("and or nor & n plus then so")
# The pipeline for many languages cuts clauses here too.
BUTS = word_set(
    """but pero mais aber sondern porém però maar но однако ama ancak fakat
    但是 但 可是 不过 不過 然而 しかし けど けれど けれども"""
)
BUTS_AFTER_A_COMMA = word_set("ale ma mas")  # elsewhere they are a beer, "my" and "more"
FOREIGN_SUBORDINATORS = word_set(
    """dass weil wenn ob obwohl denn que qui quand parce porque cuando quando che perché omdat zodat
    что чтобы если когда потому который которая которое которые że żeby bo çünkü"""
)
JOINTS = PAUSES | COORDINATORS | BUTS
CONCESSIONS = word_set("although though tho while whilst whereas except however yet despite")
COPULAS = word_set("is are was were am be been 's 're 'm ’s ’re ’m")
FINITE_COPULAS = word_set("is are was were")
AUXILIARIES = COPULAS - {"'s", "’s"} | word_set(
    "has have had do does did will would can could should must ca wo 've 'd 'll ’ve ’d ’ll"
)
DETERMINERS = word_set("the a an my our your their his her its this these those some any every each no")
PRONOUNS = word_set("i we you u he she they it this that")
NEGATIONS = word_set("not n't n’t nt no never nothing nobody none hardly barely without")
SUBORDINATORS = word_set(
    "if when whenever because cause since unless until as after before once where which who whose what that "
    "how why whether than"
)
PREPOSITIONS = word_set(
    "of in on at to for from with without by about like over under into through during near per around "
    "between across including especially such"
)
ADVERBS = word_set(
    """very too so really quite rather pretty super extremely fairly slightly somewhat bit little more most
    less much far way also just still even always often never not n't n’t all well highly totally now again
    enough overall though tho ever only almost"""
)
BARE_HEADINGS = frozenset(
    {"pros", "cons", "pro", "con", "likes", "dislikes", "liked", "disliked", "positives", "negatives"}
    | {"good", "bad", "the good", "the bad", "advantages", "disadvantages", "strengths", "weaknesses"}
)
FUNCTION_WORDS = frozenset().union(
    *(PAUSES, COORDINATORS, BUTS, CONCESSIONS, AUXILIARIES, COPULAS, DETERMINERS, PRONOUNS, NEGATIONS),
    *(SUBORDINATORS, PREPOSITIONS, ADVERBS, word_set("me us him them here there")),
)
