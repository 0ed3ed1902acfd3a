#include "wasm/bindings/bytes.h"

#include <cstdint>

namespace sw {

emscripten::val viewOf(std::string_view bytes) {
  return emscripten::val(emscripten::typed_memory_view(bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data())));
}

emscripten::val copyOut(std::string_view bytes) { return viewOf(bytes).call<emscripten::val>("slice"); }

std::string copyIn(const emscripten::val& array) {
  std::string bytes;
  bytes.resize_and_overwrite(array["length"].as<size_t>(), [&](char* data, size_t size) {
    viewOf({data, size}).call<void>("set", array);
    return size;
  });
  return bytes;
}

}  // namespace sw
