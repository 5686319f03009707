#!/usr/bin/env bash
# Installs Java, which the Spark tests run on, unless version 17 or later is there.
set -euo pipefail

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
version=$("$java" -version 2>&1 | sed -n 's/.*version "\([0-9]*\).*/\1/p' || true)
if [ "${version:-0}" -ge 17 ]; then exit 0; fi
if ! command -v apt-get >/dev/null; then
  echo "The Spark tests need Java 17 or later. Install it, and put it on PATH or in JAVA_HOME." >&2
  exit 1
fi
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends default-jre-headless
