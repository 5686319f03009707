"""Markup, missing spaces and runs of marks, from the text to the words that the models read."""

import pickle
import random
import re

import pytest
import spacy
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, DocBin

from spacy_absa.structure.sentences import split_sentences
from spacy_absa.structure.tokenizer import ReviewTokenizer, use_review_tokenizer


@pytest.fixture(scope="module")
def reader():
    return use_review_tokenizer(spacy.blank("en"))


def read(doc):
    return ["".join(each.spaced_words).strip() for each in split_sentences(doc)]


def words(doc):
    return [each.spaced_words for each in split_sentences(doc)]


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("Lovely fabric.<br /><br />Zip broke.", "Lovely fabric. Zip broke."),
        ('<p class="a b">The <b>lid</b>, <a href=x.html>sadly</a>, leaks.</p>', "The lid, sadly, leaks."),
        ("It <EM>isn't</EM> loud.<o:p></o:p>", "It isn't loud."),
        ("Fish &amp; chips don&#39;t last.", "Fish & chips don't last."),
        ("The caf&eacute;&nbsp;was &quot;fine&quot; &lt;3", 'The café was "fine" <3'),
        ("It&amp;#x27;s Q&amp;A time.&lt;br /&gt;Avoid.", "It's Q&A time. Avoid."),
        ("Good<!-- a <b> note --> value<style>p {color: red}</style>", "Good value"),
        ("The **battery** is *very* __weak__, ~~and~~ `slow`.", "The battery is very weak, and slow."),
        ("***Great*** **5* hotel**", "Great 5* hotel"),
        ("See [the lid](https://example.com/a_b) ![photo](a.png)", "See the lid"),
        ("See [the lid](https://example.com/a_(b)) now", "See the lid now"),
        ("&lt;a href=&quot;/a?b&amp;c&quot;&gt;Good&lt;/a&gt; lid", "Good lid"),
        ("[[VIDEOID:8f3a]] <nobr>Good</nobr>&nbsplid &amp zip", "Good lid & zip"),
        ("> It leaks\\!", "It leaks!"),
        ("<b>Spotless.</b>the lift broke", "Spotless. the lift broke"),
    ],
)
def test_markup_reads_as_the_plain_text(reader, marked, plain):
    doc = reader(marked)
    assert doc.text == marked
    assert words(doc) == words(reader(plain))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("good lid<br>bad base", ["good lid", "bad base"]),
        ("<ul><li>screen</li><li>price and</li></ul>fan", ["screen", "price and", "fan"]),
        ("<tr><td>Food</td><td>5/5</td></tr><tr><td>Wine</td><td>1/5</td></tr>", ["Food 5/5", "Wine 1/5"]),
        ("## My verdict\nloud fan\n\n---\nok", ["My verdict", "loud fan", "ok"]),
        ("| food | good |\n|---|---|\n| wine | bad |", ["food good", "wine bad"]),
        ("**Pros:**\n-screen\n•price", ["Pros:", "-screen", "•price"]),
        ("Kind staff.\\n\\nthe lid\\r\\nBad base", ["Kind staff.", "the lid", "Bad base"]),
        ("good lid<hr noshade>bad base< br >nice zip<br / >ok", ["good lid", "bad base", "nice zip", "ok"]),
        ("good lid&amp;lt;br&amp;gt;bad base&lt;p class=a&gt;ok", ["good lid", "bad base", "ok"]),
        ("<p><br/></p>&nbsp;", []),
    ],
)
def test_blocks_end_sentences(reader, text, expected):
    assert read(reader(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Love it <3 and a < b > c",
        "if a<b and c>d <sigh>",
        "A 5* hotel with 4* food",
        "* * * WOW * * *",
        "f*** this sh*t -_- really -_-",
        "cut&copy R&D & more, #1 for [sic] 2*3*4",
        "my_file_name is > 5 MB | fine",
        "It isn't 3.5 or $4.50, e.g. at 9 a.m. in the U.S.A. with a Ph.D",
        "See example.com, www.shop.example, example.co.uk/a.b?id=3 or https://a.example/x.then?go=on",
        "Mail first.last@example.org about report.pdf, scan.JPG, the photos.zip or the .gitignore in v2.x",
        "I watch twitch.tv and my test is fast.com daily",
        "It saves to C:\\new\\notes",
        "Ordered from example.in for No.5",
    ],
)
def test_lookalikes_are_text_and_have_spacys_tokens(reader, blank, text):
    [sentence] = split_sentences(reader(text))
    assert sentence.words == [token.text for token in blank(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["The room was spotless.", "the breakfast was dreadful."],
        ["Great camera!", "battery is poor"],
        ["Why?!", "no idea.", "it broke.", "i cried"],
        ["GREAT FOOD.", "BAD WINE"],
        ["It cost 20.", "too much (really).", "5 stars anyway"],
        ["Lovely fabric.", "zip broke"],
        ["I tried example.com.", "never again"],
        ["Lovely staff.", "TV was broken"],
        ["We liked the room.", "tv did not work"],
        ["The editor is slow.", "pdf export fails"],
        ["The screen is 4K.", "battery is poor"],
        ["很好。", "很慢"],
    ],
    ids=lambda sentences: sentences[0],
)
def test_a_stop_needs_no_space(reader, sentences):
    assert read(reader("".join(sentences))) == sentences


def test_other_missing_spaces(reader):
    [sentence] = split_sentences(reader("-Food:5/5,wine🫠bad;Dr.Lee"))
    assert sentence.words == ["-", "Food", ":", "5/5", ",", "wine", "🫠", "bad", ";", "Dr.", "Lee"]


@pytest.mark.parametrize("mark", ["!", "👍", "?!", ":)", "*", "&#33;", "👍🏽", "'s", "a:"])
def test_the_work_on_a_run_is_linear(blank, mark):
    searched = []

    def suffix_search(text):
        searched.append(len(text))
        return blank.tokenizer.suffix_search(text)

    def work(count):
        searched.clear()
        text = "Great food" + mark * count
        tokenizer = ReviewTokenizer(blank.vocab, suffix_search=suffix_search, max_cache_size=0)
        assert tokenizer(text).text == text
        return sum(searched)

    assert work(2000) <= 2.2 * work(1000)


def test_a_run_is_few_words(reader):
    [sentence] = split_sentences(reader("Great food" + "!" * 15000))
    assert sentence.words[:3] == ["Great", "food", "!"]


def test_any_text_is_kept(reader):
    rng = random.Random(0)
    parts = [
        *" \n*_`#>|<&.!\\[]👍",
        "  ",
        "<b>",
        "<br />",
        "&amp;",
        "&nbsp;",
        "&#1;",
        "](/a)",
        "it's",
        "!" * 30,
    ]
    for _ in range(1500):
        text = "".join(rng.choices(parts, k=rng.randint(1, 14)))
        doc = reader(text)
        assert doc.text == text
        found = [word for sentence in split_sentences(doc) for word in sentence.words]
        assert not any(re.search(r"^$|\s|<b>|&nbsp;", word) for word in found), text


def test_norms_are_kept(reader):
    assert [token.norm_ for token in reader("<i>don&#39;t</i>")] == ["<i>", "do", "not", "</i>"]


def test_a_stored_doc_and_given_tokens_read_alike(reader):
    doc = reader("**Good** tea &amp; cake<br>bad wine")
    [stored] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(reader.vocab)
    given = Doc(reader.vocab, ["Good", "tea", "&amp;", "cake", "<br>", "bad", "wine"])
    assert read(stored) == read(given) == ["Good tea & cake", "bad wine"]


def test_a_users_rules_survive_the_change_saving_and_pickling():
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("wi-fi", [{"ORTH": "wi-fi"}])
    saved = nlp.tokenizer.to_bytes(exclude=["vocab"])
    ours = use_review_tokenizer(nlp).tokenizer
    assert isinstance(ours, Tokenizer) and ours.to_bytes(exclude=["vocab"]) == saved
    for each in (pickle.loads(pickle.dumps(ours)), ReviewTokenizer(nlp.vocab).from_bytes(saved)):
        assert [token.text for token in each("wi-fi<br />")] == ["wi-fi", "<br />"]


def test_a_users_own_tokenizer_stays():
    nlp = spacy.blank("en")
    own = nlp.tokenizer = lambda text: Doc(nlp.vocab, text.split())
    assert use_review_tokenizer(nlp).tokenizer is own
