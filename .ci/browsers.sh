# shellcheck shell=bash
# Sourced by the steps that drive a frontend: installs browsers and tmux, and builds the programs
# unless GAMEBENCH_BIN names their folder.

missing=()
command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium)
command -v "${FIREFOX:-firefox-esr}" >/dev/null || missing+=(firefox-esr)
command -v tmux >/dev/null || missing+=(tmux)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
fi

# `cargo test --workspace` has built the same programs, so after it this compiles nothing.
if [ -z "${GAMEBENCH_BIN:-}" ]; then
    cargo test --workspace --no-run --quiet
    GAMEBENCH_BIN=$(realpath "${CARGO_TARGET_DIR:-target}/debug")
fi
export GAMEBENCH_BIN

npm ci --prefix gamebench-app/web --no-audit --no-fund --silent
