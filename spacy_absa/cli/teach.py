"""`spacy absa teach`: one pipeline labels text for another to learn from."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option
from wasabi import msg

from ._app import app, reporting


@app.command("teach", context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def teach(
    context: Context,
    config: Annotated[Path, Argument(help="Like configs/teach.cfg.", exists=True, dir_okay=False)],
    output: Annotated[Path, Option("--output", "-o", help="The .spacy file to write.")],
    model: Annotated[
        str, Option(help="The teacher's package or folder, `accurate` or `large`.")
    ] = "accurate",
    gpu_id: Annotated[int, Option("--gpu-id", "-g", min=-1, help="The GPU to use, or -1 for the CPU.")] = -1,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace the output if it exists.")] = False,
) -> None:
    """Write a pipeline's probabilities for the config's texts. Other options override the config."""
    import spacy
    from spacy.cli._util import parse_config_overrides
    from spacy.tokens import DocBin
    from tqdm import tqdm

    from ..corpus.readers import held_out_keys
    from ..files import check_target, replacing
    from ..loading import load_pipeline
    from ..structure.sentences import MAX_WORDS, split_sentences
    from ..tuning.teaching import check_teaching, new_passages, teach

    with reporting():
        if output.suffix != ".spacy":
            raise ValueError(f"The output is {output.name}, and must end in .spacy.")
        check_target(output, inputs=[config], overwrite=overwrite)
        settings = spacy.util.load_config(config, parse_config_overrides(context.args), interpolate=True)
        if not ({"texts", "teaching"} <= set(settings) and "corpus" in settings.get("paths", {})):
            raise ValueError(
                f"{config} needs paths.corpus, [texts] and [teaching], as configs/teach.cfg has."
            )
        teacher = load_pipeline(model, gpu_id)
        check_teaching(teacher, settings["teaching"])
        readers = spacy.registry.resolve(settings["texts"]).values()
        docs = (example.reference for read in readers for example in read(teacher))
        held_out = held_out_keys(teacher, Path(settings["paths"]["corpus"]))
        passages = list(new_passages(docs, held_out, settings["teaching"].pop("longest", MAX_WORDS)))
        taught = teach(teacher, passages, **settings["teaching"])
        with replacing(output) as draft:
            DocBin(docs=tqdm(taught, "Labelling", len(passages), unit=" passages")).to_disk(draft)
    count = sum(len(split_sentences(passage)) for passage in passages)
    msg.good(f"Wrote {count:,} model-labelled sentences to {output}")
