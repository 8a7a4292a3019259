# shellcheck shell=bash
# Sourced by the steps that build WebAssembly: puts a cargo that can do so on PATH, with a folder of its own.

target=wasm32-unknown-unknown
if [ ! -d "$(rustc --print target-libdir --target $target)" ]; then
    if command -v micromamba >/dev/null; then
        toolchain=$CARGO_TARGET_DIR/wasm-toolchain
        [ -x "$toolchain/bin/cargo" ] ||
            micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge rust=1.96 rust-std-$target=1.96
        PATH=$toolchain/bin:$PATH
    else
        rustup target add $target
    fi
fi
CARGO_TARGET_DIR=$CARGO_TARGET_DIR/wasm
