#!/usr/bin/env bash
# Installs Chromium, in which the report is tested, unless it is on PATH or named by $CHROMIUM.
set -euo pipefail

for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome; do
  if command -v "$name" >/dev/null; then exit 0; fi
done
if ! command -v apt-get >/dev/null; then
  echo "The report's tests need Chromium or Chrome. Install one, and put it on PATH or its path in CHROMIUM." >&2
  exit 1
fi
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation
