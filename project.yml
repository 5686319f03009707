title: "Aspect-based sentiment analysis: BiSyn-GAT+ and HDAE"
description: >-
  Fetches the public corpora, converts them, and trains the pipelines. Override a variable after the project's
  folder, as in `spacy project run convert . --vars.corpus /tmp/corpus`.

vars:
  gpu_id: -1
  assets: "assets"
  corpus: "corpus"
  training: "training"
  metrics: "metrics"
  # A folder laid out as assets/README.md says. If it is set, `fetch` copies from it and downloads nothing.
  mirror: "${env.mirror}"
  # "no-verify" lets `convert` read other files than the pinned ones.
  verify: "verify"
  # Added to every `spacy absa corpora` and `spacy train` of the polarity pipelines. On the command line they need
  # both kinds of quotes: --vars.convert_options '"--limit 50"'.
  convert_options: ""
  train_options: ""
  # 1 shortens the category benchmarks, as `smoke` does.
  sliver: 0
  # The pipeline whose labels the others learn from.
  teacher: "large"
  # What `compare` trains: SYNTAX/RELATIONS or SYNTAX/RELATIONS/PARSER.
  variants: "none/none conditional_sum/none conditional_sum/aspect_context"
  # Runs of each variant, and of each category benchmark.
  seeds: 3

  # The arguments that commands share.
  gpu: "--gpu-id ${vars.gpu_id}"
  train: "${vars.gpu} --paths.corpus '${vars.corpus}' ${vars.train_options}"
  paper: "--paths.base absa_bisyn/small ${vars.train}"
  pairs: "--vars.syntax none --vars.relations none ${vars.paper}"
  calibrate: >-
    --calibrate '${vars.corpus}/restaurants/dev.spacy' --calibrate '${vars.corpus}/laptops/dev.spacy'
    --calibrate '${vars.corpus}/mams/dev.spacy'
  calibrate_multilingual: >-
    --calibrate '${vars.corpus}/restaurants16_es/dev.spacy' --calibrate '${vars.corpus}/restaurants16_fr/dev.spacy'
    --calibrate '${vars.corpus}/restaurants16_ru/dev.spacy' --calibrate '${vars.corpus}/laptops/dev.spacy'
  hdae: >-
    --assets '${vars.assets}' --corpus '${vars.corpus}' --training '${vars.training}' --metrics '${vars.metrics}'
    ${vars.gpu} --sliver ${vars.sliver}

  # Where the assets are, each source at its pinned commit.
  url:
    arts: "https://raw.githubusercontent.com/zhijing-jin/ARTS_TestSet/bb725433ec49a89cfed221e8b0b72a6a1053282a/data/arts_testset"
    aste: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020"
    dmaste: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset"
    mams: "https://raw.githubusercontent.com/siat-nlp/MAMS-for-ABSA/cddcdb0f423b3fdb2c76b70744737abed3a00d17/data/MAMS-ATSA/raw"
    mabsa: "https://raw.githubusercontent.com/swaggy66/M-ABSA/cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb/data"
    memd: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset"
    oats: "https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data"
    oposum: "https://raw.githubusercontent.com/stangelid/oposum/da41cc88422aa7afcc5e2f287ffb52b6b901a04f/data/gold/aspects"
    seeds: "https://raw.githubusercontent.com/johnnyjana730/HDAE/d2a5131dd71008413e48f8289743fbbfde30797d/data/seedwords"
    amazon: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon"
    subjqa: "https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/restaurants/splits"
    semeval14: "https://raw.githubusercontent.com/howardhsu/ABSA_preprocessing/2e62b4664e8c8dfa67191906cdf83642b6009c84/dataset/SemEval/14"
    semeval16: "https://raw.githubusercontent.com/YaxinCui/ABSADataset/175bdc1ead020dae16e4e356c849901cedf4e3cf/SemEval2016Task5"
    twitter: "https://raw.githubusercontent.com/yangheng95/ABSADatasets/676bcd3d88a901853c74acf364c9ad5c431b0e23/datasets/apc_datasets/101.ACL_Twitter/acl-14-short-data"
    ewt_splits: "https://raw.githubusercontent.com/propbank/propbank-release/4abade0b53ce4a181e1d98b3518101c1a44d395a/docs/evaluation"
    mctb: "https://raw.githubusercontent.com/RingoS/multi-domain-parsing-analysis/8c046c331a3ef2cebb629f03d5b7da6670ac62b0/data/MCTB_en"

env:
  mirror: ABSA_MIRROR

# `spacy project assets` needs the parent of a git asset to exist.
directories: ["${vars.assets}/treebanks/ewt", "${vars.metrics}"]

workflows:
  all: [fetch, convert, train, teach, train-accurate, refine-accurate, distil-accurate, pack-accurate, evaluate-accurate,
    distil, pack-distilled, train-prior, evaluate, reproduce-rest, train-categories, evaluate-categories, package]
  data: [fetch, convert]
  large: [train-large, pack-large, evaluate-large]
  accurate: [teach, train-accurate, refine-accurate, distil-accurate, pack-accurate, evaluate-accurate]
  default: [train, teach, distil, pack-distilled, train-prior, evaluate]
  multilingual: [fetch-translations, convert, train-multilingual-small, pack-multilingual-small, train-multilingual,
    pack-multilingual, evaluate-multilingual]
  paper: [reproduce-rest, pairs-rest, reproduce-laptop, pairs-laptop, reproduce-mams, pairs-mams, reproduce-twitter,
    evaluate-paper, compare]
  categories: [train-categories, evaluate-categories, evaluate-seeds, evaluate-transfer, ablate-categories, sweep]
  smoke: [fetch, rehearse]

commands:
  # The data

  - name: fetch
    help: "Download the corpora at their pinned commits, or copy them from the mirror"
    script: ["python -m spacy absa fetch '${vars.assets}' --mirror '${vars.mirror}'"]

  - name: convert
    help: "Check the corpora and write them as DocBins, with fixed splits and no dev or test text in training"
    script:
      - >-
        python -m spacy absa corpora '${vars.assets}' '${vars.corpus}' --${vars.verify}
        --feedback assets/feedback ${vars.convert_options}
    deps: ["${vars.assets}", "assets/feedback"]
    outputs: ["${vars.corpus}"]

  # The large pipeline, which is the teacher. `all` takes it as it is shipped.

  - name: train-large
    help: "Train terms and polarity on RoBERTa-large, through adapters, with the default pipeline's trees"
    script: ["python -m spacy train configs/large.cfg -o '${vars.training}/large' ${vars.train}"]
    deps: ["configs/large.cfg", "${vars.corpus}"]
    outputs: ["${vars.training}/large/model-best"]

  - name: pack-large
    help: "Replace the package's large adapters and heads. Their trees and categories are the default pipeline's"
    script:
      - >-
        python -m spacy absa pack '${vars.training}/large/model-best' absa_bisyn/large
        --no-categories --no-trees ${vars.calibrate}
    deps: ["${vars.training}/large/model-best"]
    outputs: ["absa_bisyn/large"]

  - name: evaluate-large
    help: "Score the packed large pipeline on every test set of terms, polarity and trees"
    script: ["python benchmarks/accuracy.py large '${vars.corpus}' '${vars.metrics}/large.json' ${vars.gpu}"]
    deps: ["absa_bisyn/large", "absa_bisyn/small/absa_syntax", "${vars.corpus}"]
    outputs: ["${vars.metrics}/large.json"]

  - name: teach
    help: "Let the teacher label reviews and variants of the training sentences"
    script:
      - >-
        python -m spacy absa teach configs/teach.cfg --model '${vars.teacher}' ${vars.gpu}
        -o '${vars.training}/taught.spacy' --overwrite --paths.corpus '${vars.corpus}'
    deps: ["configs/teach.cfg", "absa_bisyn/large", "${vars.corpus}"]
    outputs: ["${vars.training}/taught.spacy"]

  # The accurate pipeline

  - name: train-accurate
    help: "Train the accurate pipeline: syntax, terms and polarity on RoBERTa-base, through adapters"
    script: ["python -m spacy train configs/accurate.cfg -o '${vars.training}/accurate' ${vars.train}"]
    deps: ["configs/accurate.cfg", "${vars.corpus}"]
    outputs: ["${vars.training}/accurate/model-best"]

  - name: refine-accurate
    help: "Train it further, with our own corpus of feedback"
    script:
      - >-
        python -m spacy train configs/accurate_feedback.cfg -o '${vars.training}/accurate_feedback'
        --paths.base '${vars.training}/accurate/model-best' ${vars.train}
    deps: ["configs/accurate_feedback.cfg", "${vars.training}/accurate/model-best", "${vars.corpus}"]
    outputs: ["${vars.training}/accurate_feedback/model-best"]

  - name: distil-accurate
    help: "Train it further, on the teacher's probabilities and the gold data"
    script:
      - >-
        python -m spacy train configs/accurate_distil.cfg -o '${vars.training}/accurate_distilled'
        --paths.base '${vars.training}/accurate_feedback/model-best' --paths.taught '${vars.training}/taught.spacy'
        ${vars.train}
    deps: ["configs/accurate_distil.cfg", "${vars.training}/accurate_feedback/model-best", "${vars.training}/taught.spacy"]
    outputs: ["${vars.training}/accurate_distilled/model-best"]

  - name: pack-accurate
    help: "Replace the package's adapters and heads. Their categories are the default pipeline's"
    script:
      - >-
        python -m spacy absa pack '${vars.training}/accurate_distilled/model-best' absa_bisyn/accurate
        --no-categories ${vars.calibrate}
    deps: ["${vars.training}/accurate_distilled/model-best"]
    outputs: ["absa_bisyn/accurate"]

  - name: evaluate-accurate
    help: "Score the packed accurate pipeline on every test set of terms, polarity and trees"
    script: ["python benchmarks/accuracy.py absa_bisyn/accurate '${vars.corpus}' '${vars.metrics}/accurate.json' ${vars.gpu}"]
    deps: ["absa_bisyn/accurate", "${vars.corpus}"]
    outputs: ["${vars.metrics}/accurate.json"]

  # The default pipeline

  - name: train
    help: "Train the default pipeline on the gold data: the same stages on a small encoder"
    script: ["python -m spacy train configs/small.cfg -o '${vars.training}/small' ${vars.train}"]
    deps: ["configs/small.cfg", "${vars.corpus}"]
    outputs: ["${vars.training}/small/model-best"]

  - name: pack
    help: "Replace the package's weights with those, undistilled, as int8 and calibrated on dev"
    script: ["python -m spacy absa pack '${vars.training}/small/model-best' absa_bisyn/small ${vars.calibrate}"]
    deps: ["${vars.training}/small/model-best"]
    outputs: ["absa_bisyn/small"]

  - name: distil
    help: "Train the default pipeline further, on the teacher's probabilities and the gold data"
    script:
      - >-
        python -m spacy train configs/distil.cfg -o '${vars.training}/distilled_first'
        --paths.base '${vars.training}/small/model-best' --paths.taught '${vars.training}/taught.spacy' ${vars.train}
      - >-
        python -m spacy train configs/distil_last.cfg -o '${vars.training}/distilled'
        --paths.base '${vars.training}/distilled_first/model-best' --paths.taught '${vars.training}/taught.spacy'
        ${vars.train}
    deps: ["configs/distil.cfg", "configs/distil_last.cfg", "${vars.training}/small/model-best",
      "${vars.training}/taught.spacy"]
    outputs: ["${vars.training}/distilled/model-best"]

  - name: pack-distilled
    help: "Replace the package's weights with the distilled ones, as int8 and calibrated on dev"
    script: ["python -m spacy absa pack '${vars.training}/distilled/model-best' absa_bisyn/small ${vars.calibrate}"]
    deps: ["${vars.training}/distilled/model-best"]
    # Not the whole folder, whose categories `train-prior` then replaces.
    outputs: ["absa_bisyn/small/absa_encoder", "absa_bisyn/small/absa_polarity"]

  - name: evaluate
    help: "Score the packed default pipeline on every test set of terms, polarity and trees"
    script: ["python benchmarks/accuracy.py absa_bisyn/small '${vars.corpus}' '${vars.metrics}/small.json' ${vars.gpu}"]
    deps: ["absa_bisyn/small", "${vars.corpus}"]
    outputs: ["${vars.metrics}/small.json"]

  - name: ablate-feedback
    help: "Measure what the feedback corpus, MEMD and OATS, and reading in context each add to the small encoder"
    script:
      - >-
        python benchmarks/ingredients.py configs/distil.cfg '${vars.metrics}/ingredients.md'
        --paths.base '${vars.training}/small/model-best' ${vars.train}
    deps: ["configs/distil.cfg", "${vars.training}/small/model-best", "${vars.corpus}"]
    outputs: ["${vars.metrics}/ingredients.md"]

  # The multilingual pipeline, after `teach`

  - name: fetch-translations
    help: "Download M-ABSA in ten languages, or copy it from the mirror"
    script: ["python -m spacy absa fetch '${vars.assets}' --mirror '${vars.mirror}' --translations"]

  - name: train-multilingual-small
    help: "Train every stage on multilingual MiniLM, through adapters"
    script:
      - >-
        python -m spacy train configs/multilingual_small.cfg -o '${vars.training}/multilingual_small'
        --paths.taught '${vars.training}/taught.spacy' ${vars.train}
    deps: ["configs/multilingual_small.cfg", "${vars.training}/taught.spacy", "${vars.corpus}"]
    outputs: ["${vars.training}/multilingual_small/model-best"]

  - name: pack-multilingual-small
    help: "Replace the package's small multilingual adapters and heads, and train their categories' prior"
    script:
      - >-
        python -m spacy absa pack '${vars.training}/multilingual_small/model-best' absa_bisyn/multilingual_small
        ${vars.calibrate_multilingual}
      - "python -m benchmarks.hdae prior --model absa_bisyn/multilingual_small ${vars.hdae}"
    deps: ["${vars.training}/multilingual_small/model-best"]
    outputs: ["absa_bisyn/multilingual_small"]

  - name: train-multilingual
    help: "Train terms and polarity on XLM-R, through adapters"
    script:
      - "python -m spacy train configs/multilingual_first.cfg -o '${vars.training}/multilingual_first' ${vars.train}"
      - >-
        python -m spacy train configs/multilingual.cfg -o '${vars.training}/multilingual'
        --paths.base '${vars.training}/multilingual_first/model-last' --paths.taught '${vars.training}/taught.spacy'
        ${vars.train}
    deps: ["configs/multilingual_first.cfg", "configs/multilingual.cfg", "absa_bisyn/multilingual_small",
      "${vars.training}/taught.spacy", "${vars.corpus}"]
    outputs: ["${vars.training}/multilingual/model-last"]

  - name: pack-multilingual
    help: "Replace the package's multilingual adapters and heads. Their trees and categories are the small one's"
    script:
      - >-
        python -m spacy absa pack '${vars.training}/multilingual/model-last' absa_bisyn/multilingual
        --no-categories --no-trees ${vars.calibrate_multilingual}
    deps: ["${vars.training}/multilingual/model-last"]
    outputs: ["absa_bisyn/multilingual"]

  - name: evaluate-multilingual
    help: "Score the packed multilingual pipelines in each language"
    script:
      - "python benchmarks/multilingual.py multilingual '${vars.corpus}' '${vars.metrics}/multilingual.json' ${vars.gpu}"
      - >-
        python benchmarks/multilingual.py multilingual_small '${vars.corpus}'
        '${vars.metrics}/multilingual_small.json' ${vars.gpu}
    deps: ["absa_bisyn/multilingual", "absa_bisyn/multilingual_small", "${vars.corpus}"]
    outputs: ["${vars.metrics}/multilingual.json", "${vars.metrics}/multilingual_small.json"]

  # The paper's form. Only MAMS has a dev set. For the others, model-best is chosen on the test set, so it is not scored.

  - name: reproduce-rest
    help: "Train the paper's form on Restaurant, and score it on the test set"
    script:
      - "python -m spacy train configs/rest.cfg -o '${vars.training}/rest' ${vars.paper}"
      - >-
        python -m spacy evaluate '${vars.training}/rest/model-last' '${vars.corpus}/restaurants/test.spacy'
        -o '${vars.metrics}/rest.json' ${vars.gpu}
    deps: ["configs/rest.cfg", "${vars.corpus}/restaurants", "absa_bisyn/small"]
    outputs: ["${vars.training}/rest/model-last", "${vars.metrics}/rest.json"]

  - name: reproduce-laptop
    help: "Train the paper's form on Laptop, and score it on the test set"
    script:
      - "python -m spacy train configs/laptop.cfg -o '${vars.training}/laptop' ${vars.paper}"
      - >-
        python -m spacy evaluate '${vars.training}/laptop/model-last' '${vars.corpus}/laptops/test.spacy'
        -o '${vars.metrics}/laptop.json' ${vars.gpu}
    deps: ["configs/laptop.cfg", "${vars.corpus}/laptops", "absa_bisyn/small"]
    outputs: ["${vars.training}/laptop/model-last", "${vars.metrics}/laptop.json"]

  - name: reproduce-mams
    help: "Train the paper's form on MAMS, and score it on the test set"
    script:
      - "python -m spacy train configs/mams.cfg -o '${vars.training}/mams' ${vars.paper}"
      - >-
        python -m spacy evaluate '${vars.training}/mams/model-best' '${vars.corpus}/mams/test.spacy'
        -o '${vars.metrics}/mams.json' ${vars.gpu}
    deps: ["configs/mams.cfg", "${vars.corpus}/mams", "absa_bisyn/small"]
    outputs: ["${vars.training}/mams/model-best", "${vars.metrics}/mams.json"]

  - name: reproduce-twitter
    help: "Train the paper's form on Twitter, and score it on the test set"
    script:
      - "python -m spacy train configs/twitter.cfg -o '${vars.training}/twitter' ${vars.paper}"
      - >-
        python -m spacy evaluate '${vars.training}/twitter/model-last' '${vars.corpus}/twitter/test.spacy'
        -o '${vars.metrics}/twitter.json' ${vars.gpu}
    deps: ["configs/twitter.cfg", "${vars.corpus}/twitter", "absa_bisyn/small"]
    outputs: ["${vars.training}/twitter/model-last", "${vars.metrics}/twitter.json"]

  - name: pairs-rest
    help: "Train the BERT pair baseline on Restaurant: the same config without its graphs"
    script: ["python -m spacy train configs/rest.cfg -o '${vars.training}/rest_pairs' ${vars.pairs}"]
    deps: ["configs/rest.cfg", "${vars.corpus}/restaurants", "absa_bisyn/small"]
    outputs: ["${vars.training}/rest_pairs/model-last"]

  - name: pairs-laptop
    help: "Train the BERT pair baseline on Laptop: the same config without its graphs"
    script: ["python -m spacy train configs/laptop.cfg -o '${vars.training}/laptop_pairs' ${vars.pairs}"]
    deps: ["configs/laptop.cfg", "${vars.corpus}/laptops", "absa_bisyn/small"]
    outputs: ["${vars.training}/laptop_pairs/model-last"]

  - name: pairs-mams
    help: "Train the BERT pair baseline on MAMS: the same config without its graphs"
    script: ["python -m spacy train configs/mams.cfg -o '${vars.training}/mams_pairs' ${vars.pairs}"]
    deps: ["configs/mams.cfg", "${vars.corpus}/mams", "absa_bisyn/small"]
    outputs: ["${vars.training}/mams_pairs/model-last"]

  - name: evaluate-paper
    help: "Write a table of those runs that are there, with what the graphs add to the baseline"
    script: ["python benchmarks/paper.py '${vars.training}' '${vars.corpus}' '${vars.metrics}/paper.md' ${vars.gpu}"]

  - name: compare
    help: "Train each of vars.variants on MAMS with the small encoder, and write a table"
    script:
      - >-
        python benchmarks/variants.py configs/one_pass.cfg '${vars.corpus}/mams/test.spacy'
        '${vars.metrics}/variants.md' --variants ${vars.variants} --seeds ${vars.seeds} ${vars.paper}
    deps: ["configs/one_pass.cfg", "${vars.corpus}/mams", "absa_bisyn/small"]
    outputs: ["${vars.metrics}/variants.md"]

  # The categories

  - name: train-categories
    help: "Train HDAE on the six OpoSum domains and the six SemEval-16 languages"
    script: ["python -m benchmarks.hdae train --seeds ${vars.seeds} ${vars.hdae}"]
    deps: ["configs/hdae.cfg", "configs/hdae_multilingual.cfg", "${vars.corpus}"]
    outputs: ["${vars.training}/hdae/runs"]

  - name: evaluate-categories
    help: "Score those on the test sets, beside the seed count and the untrained model"
    script: ["python -m benchmarks.hdae evaluate --seeds ${vars.seeds} ${vars.hdae}"]
    deps: ["${vars.training}/hdae/runs"]
    outputs: ["${vars.metrics}/categories.md"]

  - name: train-prior
    help: "Train HDAE's prior in episodes on the default pipeline's encoder, and put it in that pipeline"
    script: ["python -m benchmarks.hdae prior --model absa_bisyn/small ${vars.hdae}"]
    deps: ["absa_bisyn/small/absa_encoder", "${vars.corpus}"]
    outputs: ["spacy_absa/categories/priors", "absa_bisyn/small/absa_categories"]

  - name: evaluate-transfer
    help: "Score seeds, single topics, adapt, discover and the prior's parts on domains that are left out"
    script:
      - "python -m benchmarks.hdae transfer --model absa_bisyn/small --seeds ${vars.seeds} ${vars.hdae}"
      - "python -m benchmarks.hdae primed-parts --model absa_bisyn/small ${vars.hdae}"
    deps: ["absa_bisyn/small", "${vars.corpus}"]
    outputs: ["${vars.metrics}/categories-transfer.md", "${vars.metrics}/categories-primed-parts.md"]

  - name: evaluate-seeds
    help: "Score the packed pipeline's categories, with seeds alone and adapted"
    script: ["python -m benchmarks.hdae shipped --model absa_bisyn/small --seeds ${vars.seeds} ${vars.hdae}"]
    deps: ["absa_bisyn/small", "assets/feedback", "${vars.assets}/oposum"]
    outputs: ["${vars.metrics}/categories-shipped.md"]

  - name: ablate-categories
    help: "Switch off each part of HDAE in turn, on OpoSum"
    script: ["python -m benchmarks.hdae parts --seeds ${vars.seeds} ${vars.hdae}"]
    deps: ["configs/hdae.cfg", "${vars.corpus}"]
    outputs: ["${vars.metrics}/categories-parts.md"]

  - name: sweep
    help: "Vary HDAE's learning rate, beta and tau on SemEval-16's dev sets, and draw the plots"
    script: ["python -m benchmarks.hdae sweep --split dev --seeds 1 ${vars.hdae}"]
    deps: ["configs/hdae_multilingual.cfg", "${vars.corpus}"]
    outputs: ["${vars.metrics}/sweep.csv", "${vars.metrics}/sweep.svg"]

  # The project

  - name: package
    help: "Build the wheel"
    script: ["python -m pip wheel --no-deps --wheel-dir dist ."]
    deps: ["pyproject.toml", "spacy_absa", "spacy_absa_plugin", "absa_bisyn/small", "absa_bisyn/accurate",
      "absa_bisyn/large", "absa_bisyn/multilingual"]
    outputs: ["dist"]

  - name: rehearse
    help: "Run `all` on a sliver of the data, in a copy of the project"
    script: ["python benchmarks/smoke.py '${vars.training}/smoke' '${vars.assets}' --verify ${vars.verify} ${vars.gpu}"]

# assets/README.md has the credits and licences.
assets:
  - {dest: "${vars.assets}/arts/laptops_test.json", url: "${vars.url.arts}/laptop_test_enriched.json", checksum: "11ba110d8186dd5384c5a4c5d4e4e9c6"}
  - {dest: "${vars.assets}/arts/restaurants_test.json", url: "${vars.url.arts}/rest_test_enriched.json", checksum: "50a50f8369e11439e763fe5ad4abbc05"}

  - {dest: "${vars.assets}/aste/14lap_dev.txt", url: "${vars.url.aste}/14lap/dev_triplets.txt", checksum: "d6a49af1df010088ce4dfdd7dc132af9"}
  - {dest: "${vars.assets}/aste/14lap_test.txt", url: "${vars.url.aste}/14lap/test_triplets.txt", checksum: "481cf1f351765f7a532faebe489bcb57"}
  - {dest: "${vars.assets}/aste/14lap_train.txt", url: "${vars.url.aste}/14lap/train_triplets.txt", checksum: "52cd030c5d4304d3332ea7938aeab476"}
  - {dest: "${vars.assets}/aste/14res_dev.txt", url: "${vars.url.aste}/14res/dev_triplets.txt", checksum: "0b64dd4118e27f66468c4ec35b5485e2"}
  - {dest: "${vars.assets}/aste/14res_test.txt", url: "${vars.url.aste}/14res/test_triplets.txt", checksum: "aa6cce632a30ca7bb1c1810326bb66e5"}
  - {dest: "${vars.assets}/aste/14res_train.txt", url: "${vars.url.aste}/14res/train_triplets.txt", checksum: "8720c43a038c8ee68de817b4a440df54"}

  - {dest: "${vars.assets}/dmaste/beauty_dev.txt", url: "${vars.url.dmaste}/beauty/dev.txt", checksum: "13184bd5a1912620d09665cad43d7f34"}
  - {dest: "${vars.assets}/dmaste/beauty_test.txt", url: "${vars.url.dmaste}/beauty/test.txt", checksum: "99ecc60ce6f780844d95456042221bed"}
  - {dest: "${vars.assets}/dmaste/beauty_train.txt", url: "${vars.url.dmaste}/beauty/train.txt", checksum: "cd0f85a10d0431d3c8c543c9d8763655"}
  - {dest: "${vars.assets}/dmaste/electronics_dev.txt", url: "${vars.url.dmaste}/electronics/dev.txt", checksum: "01b1a976947955326260ce2f4a339d0f"}
  - {dest: "${vars.assets}/dmaste/electronics_test.txt", url: "${vars.url.dmaste}/electronics/test.txt", checksum: "074401946efcc4e71c38bdb891995ed2"}
  - {dest: "${vars.assets}/dmaste/electronics_train.txt", url: "${vars.url.dmaste}/electronics/train.txt", checksum: "21bd620d6ed67601df57fd08b1604a52"}
  - {dest: "${vars.assets}/dmaste/fashion_dev.txt", url: "${vars.url.dmaste}/fashion/dev.txt", checksum: "de47ba73f330a9f16731da0576cd657a"}
  - {dest: "${vars.assets}/dmaste/fashion_test.txt", url: "${vars.url.dmaste}/fashion/test.txt", checksum: "17a1b080ccd92def0295f63966eb2ecb"}
  - {dest: "${vars.assets}/dmaste/fashion_train.txt", url: "${vars.url.dmaste}/fashion/train.txt", checksum: "386c3046ef9192ef31c84f2daca6bf96"}
  - {dest: "${vars.assets}/dmaste/home_dev.txt", url: "${vars.url.dmaste}/home/dev.txt", checksum: "258fb0d32eb327222f5306d14892fb68"}
  - {dest: "${vars.assets}/dmaste/home_test.txt", url: "${vars.url.dmaste}/home/test.txt", checksum: "18e1b885313248de1928744d9bd59968"}
  - {dest: "${vars.assets}/dmaste/home_train.txt", url: "${vars.url.dmaste}/home/train.txt", checksum: "df9b7ef18d85226dbd5462824cdf095e"}

  - {dest: "${vars.assets}/mams/atsa_test.xml", url: "${vars.url.mams}/test.xml", checksum: "abf06fbe3cb761ccee2c571bbaed7183"}
  - {dest: "${vars.assets}/mams/atsa_train.xml", url: "${vars.url.mams}/train.xml", checksum: "75ae4828f8826beb099a1fe5fc75fa59"}
  - {dest: "${vars.assets}/mams/atsa_val.xml", url: "${vars.url.mams}/val.xml", checksum: "f14f3d11e80c4d139a5e8654812f8836"}

  - {dest: "${vars.assets}/mabsa/coursera_en_dev.txt", url: "${vars.url.mabsa}/coursera/en/dev.txt", checksum: "73123dbab6ced39008a312e966b56635"}
  - {dest: "${vars.assets}/mabsa/coursera_en_test.txt", url: "${vars.url.mabsa}/coursera/en/test.txt", checksum: "8b3f25209f95af771b5bd6c3b4f7cb8a"}
  - {dest: "${vars.assets}/mabsa/food_en_dev.txt", url: "${vars.url.mabsa}/food/en/dev.txt", checksum: "0e1c2c728c3767c9dc4a804d5701a967"}
  - {dest: "${vars.assets}/mabsa/food_en_test.txt", url: "${vars.url.mabsa}/food/en/test.txt", checksum: "d6b3a9ab8ff21f7e288ef310d7ea13c9"}
  - {dest: "${vars.assets}/mabsa/hotel_en_dev.txt", url: "${vars.url.mabsa}/hotel/en/dev.txt", checksum: "09389b41e85396709f46f7a0902f3572"}
  - {dest: "${vars.assets}/mabsa/hotel_en_test.txt", url: "${vars.url.mabsa}/hotel/en/test.txt", checksum: "6ff17035f40b38427c9068b4789a49bd"}
  - {dest: "${vars.assets}/mabsa/laptop_en_dev.txt", url: "${vars.url.mabsa}/laptop/en/dev.txt", checksum: "f72b256cb78c7ff9000709bef0e15f0c"}
  - {dest: "${vars.assets}/mabsa/laptop_en_test.txt", url: "${vars.url.mabsa}/laptop/en/test.txt", checksum: "29e33d6abc57db901f0265129d26fa50"}

  - {dest: "${vars.assets}/memd/clothing_dev.json", url: "${vars.url.memd}/Clothing/Dev.json", checksum: "8f95f68cdaba954df3e2fe8107feb919"}
  - {dest: "${vars.assets}/memd/clothing_test.json", url: "${vars.url.memd}/Clothing/Test.json", checksum: "dbcbe2b368bea71cf29a6b30b63a88e7"}
  - {dest: "${vars.assets}/memd/clothing_train.json", url: "${vars.url.memd}/Clothing/Train.json", checksum: "8fac8940f26358b3434f505ce45807cd"}
  - {dest: "${vars.assets}/memd/hotel_dev.json", url: "${vars.url.memd}/Hotel/Dev.json", checksum: "adbeb7ca23f9cc1a939d88936c594229"}
  - {dest: "${vars.assets}/memd/hotel_test.json", url: "${vars.url.memd}/Hotel/Test.json", checksum: "4e7e24db5083b0006ee1dfe1fadb91cb"}
  - {dest: "${vars.assets}/memd/hotel_train.json", url: "${vars.url.memd}/Hotel/Train.json", checksum: "0e1699de1d3018386842feac92ed3bb9"}
  - {dest: "${vars.assets}/memd/laptop_dev.json", url: "${vars.url.memd}/Laptop/Dev.json", checksum: "d998c1d4be0f67301985e47d01aa6119"}
  - {dest: "${vars.assets}/memd/laptop_test.json", url: "${vars.url.memd}/Laptop/Test.json", checksum: "f79aa764a5f113aaba28a4986822a85d"}
  - {dest: "${vars.assets}/memd/laptop_train.json", url: "${vars.url.memd}/Laptop/Train.json", checksum: "7dec40e06082921b84fa1c8782bd3bbe"}
  - {dest: "${vars.assets}/memd/restaurant_dev.json", url: "${vars.url.memd}/Restaurant/Dev.json", checksum: "bd11a88417b1a145045fd5b1a5a0af30"}
  - {dest: "${vars.assets}/memd/restaurant_test.json", url: "${vars.url.memd}/Restaurant/Test.json", checksum: "53d9ce13f485eb84f75adcb67e268ae0"}
  - {dest: "${vars.assets}/memd/restaurant_train.json", url: "${vars.url.memd}/Restaurant/Train.json", checksum: "7586569c2c5e780dd59c6f5a2af32757"}

  - {dest: "${vars.assets}/oats/courses.xml", url: "${vars.url.oats}/coursera/quads/Coursera.xml", checksum: "33a4f9e8862232cb5799899e7bb4e192"}
  - {dest: "${vars.assets}/oats/food.xml", url: "${vars.url.oats}/amazon_ff/quads/Amazon_FF.xml", checksum: "df8300f519677c71b9ac394763e8eebc"}
  - {dest: "${vars.assets}/oats/hotels.xml", url: "${vars.url.oats}/hotels/quads/Hotels_corr.xml", checksum: "533e56aa07d3977ba08796d6a8f54359"}

  - {dest: "${vars.assets}/oposum/bags_and_cases-dev.asp", url: "${vars.url.oposum}/bags_and_cases-dev.asp", checksum: "08cd6ae9bf02eca8fd60407e1e490339"}
  - {dest: "${vars.assets}/oposum/bags_and_cases-tst.asp", url: "${vars.url.oposum}/bags_and_cases-tst.asp", checksum: "5250b41db2f786df7aebe3d132dccc46"}
  - {dest: "${vars.assets}/oposum/bluetooth-dev.asp", url: "${vars.url.oposum}/bluetooth-dev.asp", checksum: "162d5f2440c3aed308343cc5e81354a6"}
  - {dest: "${vars.assets}/oposum/bluetooth-tst.asp", url: "${vars.url.oposum}/bluetooth-tst.asp", checksum: "985799a0bb780dc55ff9e15b23d52859"}
  - {dest: "${vars.assets}/oposum/boots-dev.asp", url: "${vars.url.oposum}/boots-dev.asp", checksum: "88450bccffa25ad19c3318b1a137c2b3"}
  - {dest: "${vars.assets}/oposum/boots-tst.asp", url: "${vars.url.oposum}/boots-tst.asp", checksum: "007d05af57acb8dc0d25ff798b4f5d79"}
  - {dest: "${vars.assets}/oposum/keyboards-dev.asp", url: "${vars.url.oposum}/keyboards-dev.asp", checksum: "f19e1cd7513c0ac0035b37fc1118ee15"}
  - {dest: "${vars.assets}/oposum/keyboards-tst.asp", url: "${vars.url.oposum}/keyboards-tst.asp", checksum: "5006600ea78d54f6c0c8130af479a233"}
  - {dest: "${vars.assets}/oposum/tv-dev.asp", url: "${vars.url.oposum}/tv-dev.asp", checksum: "6cafb617275d0ae979226f3ccc56c62d"}
  - {dest: "${vars.assets}/oposum/tv-tst.asp", url: "${vars.url.oposum}/tv-tst.asp", checksum: "4a13461dccd79c0ee1e4361a4426d6e5"}
  - {dest: "${vars.assets}/oposum/vacuums-dev.asp", url: "${vars.url.oposum}/vacuums-dev.asp", checksum: "b5afd5eb17851634ddf9fc66ceda89e8"}
  - {dest: "${vars.assets}/oposum/vacuums-tst.asp", url: "${vars.url.oposum}/vacuums-tst.asp", checksum: "bbdab979916735704c06319678c8b686"}

  - {dest: "${vars.assets}/oposum/seeds/bags_and_cases.30-weights.txt", url: "${vars.url.seeds}/bags_and_cases.30-weights.txt", checksum: "6765023846e55c8979623316c8d12933"}
  - {dest: "${vars.assets}/oposum/seeds/bluetooth.30-weights.txt", url: "${vars.url.seeds}/bluetooth.30-weights.txt", checksum: "fe6f170284d832368779e4cccad3b24e"}
  - {dest: "${vars.assets}/oposum/seeds/boots.30-weights.txt", url: "${vars.url.seeds}/boots.30-weights.txt", checksum: "5f0a16ec2c21711c2b62c5210ad91779"}
  - {dest: "${vars.assets}/oposum/seeds/keyboards.30-weights.txt", url: "${vars.url.seeds}/keyboards.30-weights.txt", checksum: "aeed5d75759f555c1112bf05e541d9b1"}
  - {dest: "${vars.assets}/oposum/seeds/restaurant.dutch.30-weights.txt", url: "${vars.url.seeds}/restaurant.dutch.30-weights.txt", checksum: "62e5a7bf3560194ef01a05a0426f9a65"}
  - {dest: "${vars.assets}/oposum/seeds/restaurant.english.30-weights.txt", url: "${vars.url.seeds}/restaurant.english.30-weights.txt", checksum: "160416628e3df822712692cfed82a536"}
  - {dest: "${vars.assets}/oposum/seeds/restaurant.french.30-weights.txt", url: "${vars.url.seeds}/restaurant.french.30-weights.txt", checksum: "8666496dfbfdcd4eeba7d6b5b7f847ce"}
  - {dest: "${vars.assets}/oposum/seeds/restaurant.russian.30-weights.txt", url: "${vars.url.seeds}/restaurant.russian.30-weights.txt", checksum: "37bf850ec8e98604b225c6c560074d26"}
  - {dest: "${vars.assets}/oposum/seeds/restaurant.spanish.30-weights.txt", url: "${vars.url.seeds}/restaurant.spanish.30-weights.txt", checksum: "c1017a80d07741c0e89e941c12b89677"}
  - {dest: "${vars.assets}/oposum/seeds/restaurant.turkish.30-weights.txt", url: "${vars.url.seeds}/restaurant.turkish.30-weights.txt", checksum: "ed988d04f052c4173cc56a1883c41f99"}
  - {dest: "${vars.assets}/oposum/seeds/tv.30-weights.txt", url: "${vars.url.seeds}/tv.30-weights.txt", checksum: "33d24e00cd56dbcabe3ff62248287737"}
  - {dest: "${vars.assets}/oposum/seeds/vacuums.30-weights.txt", url: "${vars.url.seeds}/vacuums.30-weights.txt", checksum: "57fab4c56e23ca1c02d065fffa7c29c4"}

  - {dest: "${vars.assets}/reviews/amazon_electronics.txt", url: "${vars.url.amazon}/electronics.txt", checksum: "59acb7bb3379803f801c796e240caf7a"}
  - {dest: "${vars.assets}/reviews/amazon_fashion.txt", url: "${vars.url.amazon}/fashion.txt", checksum: "da833277f8f2ec195b5ec83ad17f70bd"}
  - {dest: "${vars.assets}/reviews/amazon_home.txt", url: "${vars.url.amazon}/home.txt", checksum: "7e2a2614d1ebb314ece80e7cb590b625"}

  - {dest: "${vars.assets}/reviews/subjqa_restaurants_dev.csv", url: "${vars.url.subjqa}/dev.csv", checksum: "a6859276c503d3bd1c397bb4a3336b44"}
  - {dest: "${vars.assets}/reviews/subjqa_restaurants_test.csv", url: "${vars.url.subjqa}/test.csv", checksum: "87b339a20abe3b83dd2363804adcec2e"}
  - {dest: "${vars.assets}/reviews/subjqa_restaurants_train.csv", url: "${vars.url.subjqa}/train.csv", checksum: "823cfdcc5ddac1638c9157a82950fc22"}

  - {dest: "${vars.assets}/semeval14/laptops_test.xml", url: "${vars.url.semeval14}/laptop/Laptops_Test_Gold.xml", checksum: "dc2317ed5d4316555a66094aa9e4614b"}
  - {dest: "${vars.assets}/semeval14/laptops_train.xml", url: "${vars.url.semeval14}/laptop/Laptop_Train_v2.xml", checksum: "caa69466ecf7b52321b056d1ebbfa726"}
  - {dest: "${vars.assets}/semeval14/restaurants_test.xml", url: "${vars.url.semeval14}/rest/Restaurants_Test_Gold.xml", checksum: "fd54bef11744ea164ec09df63eff0734"}
  - {dest: "${vars.assets}/semeval14/restaurants_train.xml", url: "${vars.url.semeval14}/rest/Restaurants_Train_v2.xml", checksum: "3ff69b7e88170c37f3bed0434048c1e3"}

  - {dest: "${vars.assets}/semeval16/restaurants_en_test.xml", url: "${vars.url.semeval16}/test/restaurants_test_english.xml", checksum: "3498c58670838beebe4914562d4742b2"}
  - {dest: "${vars.assets}/semeval16/restaurants_en_train.xml", url: "${vars.url.semeval16}/train/restaurants_train_english.xml", checksum: "35899c9545a1bc0b451c061727d9f2ff"}
  - {dest: "${vars.assets}/semeval16/restaurants_es_test.xml", url: "${vars.url.semeval16}/test/restaurants_test_spanish.xml", checksum: "172bc83229e3e5f3ff42404157169d8e"}
  - {dest: "${vars.assets}/semeval16/restaurants_es_train.xml", url: "${vars.url.semeval16}/train/restaurants_train_spanish.xml", checksum: "dcdfb84303251268121a2e71503c6bba"}
  - {dest: "${vars.assets}/semeval16/restaurants_fr_test.xml", url: "${vars.url.semeval16}/test/restaurants_test_french.xml", checksum: "f4fd3c6939e46a1a55d370af42a5b0f0"}
  - {dest: "${vars.assets}/semeval16/restaurants_fr_train.xml", url: "${vars.url.semeval16}/train/restaurants_train_french.xml", checksum: "11c7939b954512e10065235632f9d5a5"}
  - {dest: "${vars.assets}/semeval16/restaurants_nl_test.xml", url: "${vars.url.semeval16}/test/restaurants_test_dutch.xml", checksum: "41b69081b9fc9a3f342aa4377ecd7b90"}
  - {dest: "${vars.assets}/semeval16/restaurants_nl_train.xml", url: "${vars.url.semeval16}/train/restaurants_train_dutch.xml", checksum: "769773a5302ae86952941f07b69b9013"}
  - {dest: "${vars.assets}/semeval16/restaurants_ru_test.xml", url: "${vars.url.semeval16}/test/restaurants_test_russian.xml", checksum: "2111cccb973d4ee35489bc0c4514b57f"}
  - {dest: "${vars.assets}/semeval16/restaurants_ru_train.xml", url: "${vars.url.semeval16}/train/restaurants_train_russian.xml", checksum: "f8b98f4463bb770a66fd95ef53529a29"}
  - {dest: "${vars.assets}/semeval16/restaurants_tr_test.xml", url: "${vars.url.semeval16}/test/restaurants_test_turkish.xml", checksum: "da0ec35c634ea3ab43dbc96a246cf6ad"}
  - {dest: "${vars.assets}/semeval16/restaurants_tr_train.xml", url: "${vars.url.semeval16}/train/restaurants_train_turkish.xml", checksum: "8293358965bdc8a16de7f655416990c1"}

  - {dest: "${vars.assets}/twitter/test.raw", url: "${vars.url.twitter}/test.raw", checksum: "0d93ff80c92f57a997ce56849eedced8"}
  - {dest: "${vars.assets}/twitter/train.raw", url: "${vars.url.twitter}/train.raw", checksum: "19d339ffdd9f80f776a871cdc7213570"}

  - {dest: "${vars.assets}/treebanks/ewt_splits/dev.txt", url: "${vars.url.ewt_splits}/ewt.dev.txt", checksum: "3e58289803df1094cf144af1720edf6e"}
  - {dest: "${vars.assets}/treebanks/ewt_splits/test.txt", url: "${vars.url.ewt_splits}/ewt.test.txt", checksum: "721ec36060f8f8207663d36d1f92fe41"}
  - {dest: "${vars.assets}/treebanks/ewt_splits/train.txt", url: "${vars.url.ewt_splits}/ewt.train.txt", checksum: "d61a5c67eb0912e49def3c51fe091d8b"}

  - {dest: "${vars.assets}/treebanks/mctb/dialogue.cleaned.txt", url: "${vars.url.mctb}/dialogue.cleaned.txt", checksum: "cbe4fcd393e06623670b82a997ebd3a4"}
  - {dest: "${vars.assets}/treebanks/mctb/forum.cleaned.txt", url: "${vars.url.mctb}/forum.cleaned.txt", checksum: "599e7c6d3ddeaa9bd8d4f0582d893820"}
  - {dest: "${vars.assets}/treebanks/mctb/law.cleaned.txt", url: "${vars.url.mctb}/law.cleaned.txt", checksum: "261da91989874ab0c13e1ddd5b53fba3"}
  - {dest: "${vars.assets}/treebanks/mctb/literature.cleaned.txt", url: "${vars.url.mctb}/literature.cleaned.txt", checksum: "dda368281a6cdf0defb347f3876b9781"}
  - {dest: "${vars.assets}/treebanks/mctb/review.cleaned.txt", url: "${vars.url.mctb}/review.cleaned.txt", checksum: "8481565017c53bf23d2d829fb0ccb22e"}

  # `spacy project assets` can only clone a branch, which may move on. `fetch` takes the commit.
  - dest: "${vars.assets}/treebanks/ewt/answers"
    checksum: "ab4c2e8680567c9b58b92d19c4f9c52e"
    git: &ewt
      repo: "https://github.com/UniversalDependencies/UD_English-EWT"
      branch: "master"
      commit: "15d613d8447b3478787d4c278730a1e48a945efb"
      path: "not-to-release/sources/answers"
  - dest: "${vars.assets}/treebanks/ewt/reviews"
    checksum: "6ac0381b56fc2ceacc4eabeeabec33c2"
    git: {<<: *ewt, path: "not-to-release/sources/reviews"}
  - dest: "${vars.assets}/treebanks/ewt/weblog"
    checksum: "35d407513a3761f89dce98be24595ca4"
    git: {<<: *ewt, path: "not-to-release/sources/weblog"}
  # The checksum is of the 64 files that are not named wsj_*. `fetch` and `convert` leave the others out.
  - dest: "${vars.assets}/treebanks/masc"
    checksum: "28d63b16dc71d0cf8b2020dbbd15e092"
    git:
      repo: "https://github.com/lyonssp/cunning-linguist"
      branch: "master"
      commit: "3c458cee198efe7238dc50ffd01508d8c0d5eec2"
      path: "src/main/resources/Propbank"
