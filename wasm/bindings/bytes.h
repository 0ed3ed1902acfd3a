// Bytes across the boundary with JavaScript, copied at most once.
#pragma once

#include <emscripten/val.h>

#include <string>
#include <string_view>

namespace sw {

// A Uint8Array over wasm memory. It is valid until `bytes` changes or the memory grows.
emscripten::val viewOf(std::string_view bytes);

// A Uint8Array that JavaScript owns and may transfer.
emscripten::val copyOut(std::string_view bytes);

// The content of a Uint8Array.
std::string copyIn(const emscripten::val& array);

}  // namespace sw
