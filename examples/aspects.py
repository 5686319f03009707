"""Print what a few reviews talk about."""

import spacy

REVIEWS = [
    "The food is great but the service and the environment are dreadful.",
    "Battery life is superb, although the screen scratches easily.",
    "Our room was spotless. The staff at the front desk were rude.",
]

for doc in spacy.load("absa_bisyn").pipe(REVIEWS):
    print(doc.text)
    for aspect in doc.spans["aspects"]:
        print(f"    {aspect.text:<16} {aspect.label_:<10} {aspect._.category}")
