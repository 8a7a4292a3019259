# shellcheck shell=bash
# Sourced with a target, and perhaps a version of Rust that has it: puts a cargo that can build for it on PATH, with
# a folder of its own.

target=$1
if [ ! -d "$(rustc --print target-libdir --target "$target")" ]; then
    if command -v micromamba >/dev/null; then
        toolchain=$CARGO_TARGET_DIR/toolchain-$target
        [ -x "$toolchain/bin/cargo" ] ||
            micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge "rust=${2:-1.96}" \
                "rust-std-$target=${2:-1.96}"
        PATH=$toolchain/bin:$PATH
    else
        rustup target add "$target"
    fi
fi
CARGO_TARGET_DIR=$CARGO_TARGET_DIR/for-$target
