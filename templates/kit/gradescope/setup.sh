#!/usr/bin/env bash
set -euo pipefail
apt-get update
apt-get install -y --no-install-recommends openjdk-17-jdk-headless python3.11-venv gcc g++
python3.11 -m venv /autograder/venv
shopt -s nullglob  # the wheels are those of other exercises, and there may be none
/autograder/venv/bin/pip install --quiet /autograder/source/goldfetchers /autograder/source/*.whl
