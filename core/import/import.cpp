#include "core/import/import.h"

#include <utility>

#include "core/import/foreign.h"

namespace sw {

std::expected<Imported, std::string> importFile(std::string bytes) {
  if (std::string refusal = describeForeignBinary(bytes); !refusal.empty()) return std::unexpected(std::move(refusal));

  Imported imported;
  imported.text = std::move(bytes);
  imported.encoding = decodeToUtf8(imported.text);
  if (std::string refusal = describeForeignText(imported.text); !refusal.empty()) {
    return std::unexpected(std::move(refusal));
  }
  imported.wrapping = unwrap(imported.text);
  return imported;
}

std::string exportFile(std::string text, const Imported& original) {
  rewrap(text, original.wrapping);
  encodeFromUtf8(text, original.encoding);
  return text;
}

}  // namespace sw
