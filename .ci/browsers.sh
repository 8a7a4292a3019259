# shellcheck shell=bash
# Sourced by the steps that drive a frontend: installs browsers and tmux, and builds the programs.

missing=()
command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium)
command -v "${FIREFOX:-firefox-esr}" >/dev/null || missing+=(firefox-esr)
command -v tmux >/dev/null || missing+=(tmux)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >/dev/null
fi

# `cargo test --workspace` has built the same programs, so after it this compiles nothing.
cargo test --workspace --no-run --quiet
export GAMEBENCH_BIN
GAMEBENCH_BIN=$(realpath "${CARGO_TARGET_DIR:-target}/debug")

npm ci --prefix gamebench-app/web --no-audit --no-fund --silent
