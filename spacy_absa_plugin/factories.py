"""The components' factories, with their default settings. Each imports its component when it is called."""

from collections.abc import Callable
from typing import Literal

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model

Component = Callable[[Doc], Doc]


def _for_reviews(nlp: Language) -> Language:
    """Our tokenizer comes with the components, so that no config and no saved pipeline has to name it."""
    from spacy_absa.structure.tokenizer import use_review_tokenizer

    return use_review_tokenizer(nlp)


@Language.factory(
    "absa_encoder", requires=[], default_config={"model": {"@architectures": "spacy-absa.Transformer.v1"}}
)
def make_encoder(nlp: Language, name: str, model: Model) -> Component:
    from spacy_absa.encoder.component import make_encoder

    return make_encoder(_for_reviews(nlp), name, model)


@Language.factory(
    "absa_syntax",
    requires=[],
    assigns=["token.head", "token.dep", "token.is_sent_start", "doc.sents", "doc.spans"],
    default_config={
        "model": {
            "@architectures": "spacy-absa.BiaffineChartParser.v1",
            "encoder": {"@architectures": "spacy-absa.Transformer.v1"},
        },
        "keep_dependencies": False,
        "scorer": {"@scorers": "spacy-absa.syntax_scorer.v1"},
    },
    default_score_weights={"dep_uas": 0.5, "dep_las": 0.0, "bracket_f": 0.5},
)
def make_syntax(
    nlp: Language, name: str, model: Model, keep_dependencies: bool, scorer: Callable | None
) -> Component:
    from spacy_absa.syntax.component import make_syntax

    return make_syntax(_for_reviews(nlp), name, model, keep_dependencies, scorer)


@Language.factory(
    "absa_benepar",
    requires=[],
    default_config={"model": "benepar_en3", "batch_words": 1000},
    assigns=["doc.spans", "token.is_sent_start"],
)
def make_benepar(nlp: Language, name: str, model: str, batch_words: int) -> Component:
    from spacy_absa.syntax.benepar_component import make_benepar

    return make_benepar(_for_reviews(nlp), name, model, batch_words)


@Language.factory(
    "absa_supar",
    requires=[],
    default_config={"constituency": "crf-con-en", "dependency": "biaffine-dep-en", "batch_words": 1000},
    assigns=["doc.spans", "token.head", "token.dep", "token.is_sent_start"],
)
def make_supar(
    nlp: Language, name: str, constituency: str | None, dependency: str | None, batch_words: int
) -> Component:
    from spacy_absa.syntax.supar_component import make_supar

    return make_supar(_for_reviews(nlp), name, constituency, dependency, batch_words)


@Language.factory(
    "absa_terms",
    requires=[],
    assigns=["doc.spans"],
    default_config={
        "model": {
            "@architectures": "spacy-absa.TermTagger.v1",
            "encoder": {"@architectures": "spacy-absa.Transformer.v1"},
        },
        "threshold": 0.5,
        "scorer": {"@scorers": "spacy-absa.terms_scorer.v1"},
    },
    default_score_weights={"term_f": 1.0, "term_p": 0.0, "term_r": 0.0},
)
def make_terms(
    nlp: Language, name: str, model: Model, threshold: float, scorer: Callable | None
) -> Component:
    from spacy_absa.terms.component import make_terms

    return make_terms(_for_reviews(nlp), name, model, threshold, scorer)


@Language.factory(
    "absa_polarity",
    requires=["doc.spans", "token.head"],
    assigns=["doc.spans"],
    default_config={
        "model": {
            "@architectures": "spacy-absa.BiSynGAT.v1",
            "context": {
                "@architectures": "spacy-absa.SharedContext.v1",
                "encoder": {"@architectures": "spacy-absa.Transformer.v1"},
            },
        },
        "convention": "semeval",
        "scorer": {"@scorers": "spacy-absa.polarity_scorer.v1"},
    },
    default_score_weights={"aspect_acc": 1.0, "aspect_macro_f": 0.0, "joint_f": 0.0},
)
def make_polarity(
    nlp: Language, name: str, model: Model, convention: Literal["semeval", "mams"], scorer: Callable | None
) -> Component:
    from spacy_absa.polarity.component import make_polarity

    return make_polarity(_for_reviews(nlp), name, model, convention, scorer)


@Language.factory(
    "absa_categories",
    requires=["doc.spans"],
    assigns=["doc.spans", "doc.cats"],
    default_config={
        "model": {
            "@architectures": "spacy-absa.HDAE.v1",
            "encoder": {"@architectures": "spacy-absa.Transformer.v1"},
        },
        "name_weight": 1.0,
        "scorer": {"@scorers": "spacy-absa.categories_scorer.v1"},
    },
    default_score_weights={"category_acc": 1.0, "category_macro_f": 0.0, "category_per_type": None},
)
def make_categories(
    nlp: Language, name: str, model: Model, name_weight: float, scorer: Callable | None
) -> Component:
    from spacy_absa.categories.component import make_categories

    return make_categories(_for_reviews(nlp), name, model, name_weight, scorer)
