#include "core/base/json.h"

#include "core/base/text.h"

namespace sw {

JsonWriter& JsonWriter::key(std::string_view name) {
  string(name);
  out_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view text) {
  separate();
  out_ += '"';
  size_t plain = 0;
  while (plain < text.size()) {
    const auto byte = static_cast<uint8_t>(text[plain]);
    const bool special = byte < ' ' || byte == '"' || byte == '\\';
    const size_t length = byte < 0x80 ? 1 : utf8Length(text.substr(plain));
    if (!special && length > 0) {
      plain += length;
      continue;
    }
    // A stray byte is taken for Latin-1, whose code points are the byte values.
    constexpr std::string_view kHex = "0123456789abcdef";
    out_ += text.substr(0, plain);
    if (byte == '"' || byte == '\\') {
      append(out_, "\\", text.substr(plain, 1));
    } else {
      append(out_, "\\u00", kHex.substr(byte / 16, 1), kHex.substr(byte % 16, 1));
    }
    text.remove_prefix(plain + 1);
    plain = 0;
  }
  out_ += text;
  out_ += '"';
  return *this;
}

JsonWriter& JsonWriter::strings(std::span<const std::string> texts) {
  beginArray();
  for (const std::string& text : texts) string(text);
  return endArray();
}

JsonWriter& JsonWriter::number(int64_t value) {
  constexpr int64_t kLargestSafe = (int64_t{1} << 53) - 1;
  if (value > kLargestSafe || value < -kLargestSafe) return string(cat(value));
  separate();
  append(out_, value);
  return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  out_ += bracket;
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  out_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view text) {
  separate();
  out_ += text;
  return *this;
}

void JsonWriter::separate() {
  if (after_value_) out_ += ',';
  after_value_ = true;
}

}  // namespace sw
