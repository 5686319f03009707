#!/usr/bin/env bash
# Usage: tests/install_en_core_web_sm.sh PYTHON
# Installs en_core_web_sm into that Python if it is missing. `spacy download` needs GitHub, so where
# micromamba is at hand the model comes from conda-forge, which a machine behind a package mirror can reach.
set -euo pipefail

python=${1:?usage: $0 PYTHON}

if "$python" -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("en_core_web_sm"))'; then
  exit 0
fi
if ! command -v micromamba >/dev/null; then
  exec "$python" -m spacy download en_core_web_sm
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The package is plain files. With no Python beside it, micromamba unpacks them at the top of the prefix.
micromamba create --quiet --yes --no-deps --root-prefix "$scratch/root" --prefix "$scratch/env" \
  --override-channels --channel conda-forge 'spacy-model-en_core_web_sm=3.8'
cp -RL "$scratch"/env/en_core_web_sm* "$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
