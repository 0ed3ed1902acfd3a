#include "core/import/bytecode/attributes.h"

#include <algorithm>
#include <string>

#include "core/base/limits.h"

namespace sw::bytecode {
namespace {

constexpr uint64_t kNoCode = UINT64_MAX;

enum AttributeCode : uint8_t {
  kList,
  kDictionary,
  kString,
  kTypedString,
  kSymbol,
  kNestedSymbol,
  kTypeAttribute,
  kUnit,
  kInteger,
  kFloat,
  kNameLocation = 14,
  kDenseResource = 16,
  kDenseArray,
  kDenseElements,
  kSparseElements = 20,
};

enum TypeCode : uint8_t {
  kIntegerType,
  kIndexType,
  kFunctionType,
  kComplexType = 9,
  kMemRef,
  kMemRefInSpace,
  kTensor = 13,
  kEncodedTensor,
  kTuple,
  kUnrankedMemRef,
  kUnrankedTensor = 18,
  kVector,
};

enum QuantCode : uint8_t { kAny = 1, kAnyExpressed, kCalibrated, kUniform, kPerAxis };

// Both by code.
constexpr std::string_view kPlainTypes = "- index - bf16 f16 f32 f64 f80 f128 - - - none";
constexpr std::string_view kKinds =
    "list other string other symbol symbol type unit int float other other other other other other dense array dense "
    "dense dense";

constexpr ElementFormat kDouble{ElementFormat::Kind::kFloat, 64, 52};

std::string_view plainType(uint64_t code) {
  const std::string_view name = wordAt(kPlainTypes, code);
  return name == "-" ? "" : name;
}

std::string integerType(uint64_t width_and_sign) {
  return cat(wordAt("i si ui i", width_and_sign & 3U), width_and_sign >> 2U);
}

std::string_view textOf(const Entry& entry) { return entry.bytes.substr(0, entry.bytes.find('\0')); }

Signature readSignature(Cursor& in) {
  Signature signature;
  signature.inputs = readIndices(in);
  signature.results = readIndices(in);
  return signature;
}

}  // namespace

Indices readIndices(Cursor& in) {
  Indices indices(in.listLength());
  for (uint64_t& index : indices) index = in.varint();
  return indices;
}

uint64_t Attributes::open(const Entry& entry, Cursor& in) {
  in = Cursor(entry.bytes, out_);
  return !entry.is_text && entry.dialect == "builtin" ? in.varint() : kNoCode;
}

Cursor Attributes::expect(const Entry& entry, uint64_t code) {
  Cursor in({}, out_);
  if (open(entry, in) != code) out_.fail(kDamaged);
  out_.spend(entry.bytes.size());
  return in;
}

std::string_view Attributes::kindOf(uint64_t index) {
  if (index >= file_.attributes.size()) return "other";
  if (file_.attributes[index].is_text) return "enum";
  Cursor in({}, out_);
  const uint64_t code = open(file_.attributes[index], in);
  if (code == kInteger && formatOf(in.varint()).kind == ElementFormat::Kind::kBool) return "bool";
  return code <= kSparseElements ? wordAt(kKinds, code) : "other";
}

std::string_view Attributes::stringOf(uint64_t index) {
  return file_.at(file_.strings, expect(file_.at(file_.attributes, index), kString).varint());
}

Indices Attributes::listOf(uint64_t index) {
  Cursor in = expect(file_.at(file_.attributes, index), kList);
  return readIndices(in);
}

std::vector<NamedAttribute> Attributes::dictionaryOf(uint64_t index) {
  Cursor in = expect(file_.at(file_.attributes, index), kDictionary);
  return readDictionary(in);
}

std::vector<NamedAttribute> Attributes::readDictionary(Cursor& in) {
  std::vector<NamedAttribute> entries(in.listLength());
  for (NamedAttribute& entry : entries) {
    entry.name = stringOf(in.varint());
    entry.value = in.varint();
  }
  return entries;
}

Signature Attributes::signatureOf(uint64_t type_attribute) {
  const uint64_t type = expect(file_.at(file_.attributes, type_attribute), kTypeAttribute).varint();
  Cursor in = expect(file_.at(file_.types, type), kFunctionType);
  return readSignature(in);
}

ElementFormat Attributes::formatOf(uint64_t type) {
  const Entry entry = file_.at(file_.types, type);
  if (entry.is_text) return elementFormat(textOf({.bytes = entry.bytes.substr(0, 32)}));
  Cursor in({}, out_);
  const uint64_t code = open(entry, in);
  return code == kIntegerType ? elementFormat(integerType(in.varint())) : elementFormat(plainType(code));
}

std::vector<int64_t> Attributes::readShape(Cursor& in) {
  const size_t rank = in.count();
  if (rank > kMaxRank) out_.fail(cat("a type has rank ", rank, ", past the limit of ", kMaxRank));
  std::vector<int64_t> shape(out_.ok() ? rank : 0);
  for (int64_t& extent : shape) extent = in.signedVarint();
  return shape;
}

ElementFormat Attributes::elementsOf(uint64_t shaped_type, std::vector<int64_t>& shape) {
  Cursor in({}, out_);
  const uint64_t code = open(file_.at(file_.types, shaped_type), in);
  if (code == kEncodedTensor) in.varint();
  if (code != kTensor && code != kEncodedTensor && code != kVector) return {};
  shape = readShape(in);
  return formatOf(in.varint());
}

void Attributes::writeAttribute(uint64_t index) { writeEntry(file_.at(file_.attributes, index), false); }
void Attributes::writeType(uint64_t index) { writeEntry(file_.at(file_.types, index), true); }

void Attributes::writeEntry(const Entry& entry, bool is_type) {
  if (!out_.spend(1)) return;
  if (entry.is_text) return out_.put(textOf(entry));
  if (depth_ >= kMaxNesting) return out_.fail(cat("its attributes nest deeper than the limit of ", kMaxNesting));
  Cursor in(entry.bytes, out_);
  const uint64_t code = in.varint();
  ++depth_;
  bool known = false;
  if (entry.dialect == "builtin") known = is_type ? writeBuiltinType(code, in) : writeBuiltinAttribute(code, in);
  if (entry.dialect == "quant" && is_type) known = writeQuantType(code, in);
  --depth_;
  if (!known) {
    out_.fail(cat("it has ", is_type ? "a type" : "an attribute", " of the `", entry.dialect,
                  "` dialect in an encoding (", code, ") that is not supported"));
  }
}

void Attributes::writeTypes(std::span<const uint64_t> types) {
  for (size_t i = 0; i < types.size(); ++i) {
    out_.comma(i);
    writeType(types[i]);
  }
}

void Attributes::writeSignature(const Signature& signature) {
  Cursor in({}, out_);
  const bool bare =
      signature.results.size() == 1 && open(file_.at(file_.types, signature.results[0]), in) != kFunctionType;
  out_.put("(");
  writeTypes(signature.inputs);
  out_.put(bare ? ") -> " : ") -> (");
  writeTypes(signature.results);
  out_.put(bare ? "" : ")");
}

void Attributes::writeDictionary(std::span<const NamedAttribute> entries) {
  out_.put("{");
  for (size_t i = 0; i < entries.size(); ++i) {
    out_.comma(i);
    out_.name(entries[i].name);
    if (!entries[i].text.empty()) {
      out_.put(" = ", entries[i].text);
    } else if (kindOf(entries[i].value) != "unit") {
      out_.put(" = ");
      writeAttribute(entries[i].value);
    }
  }
  out_.put("}");
}

void Attributes::writeLocation(uint64_t index) {
  Cursor in({}, out_);
  if (open(file_.at(file_.attributes, index), in) != kNameLocation) return;
  out_.put(" loc(");
  out_.quoted(stringOf(in.varint()));
  out_.put(")");
}

bool Attributes::writeBuiltinAttribute(uint64_t code, Cursor& in) {
  switch (code) {
    case kList:
      out_.put("[");
      for (size_t i = 0, count = in.count(); i < count; ++i) {
        out_.comma(i);
        writeAttribute(in.varint());
      }
      out_.put("]");
      return true;
    case kDictionary:
      writeDictionary(readDictionary(in));
      return true;
    case kString:
    case kTypedString:
      out_.quoted(file_.at(file_.strings, in.varint()));
      if (code == kString) return true;
      out_.put(" : ");
      [[fallthrough]];
    case kTypeAttribute:
      writeType(in.varint());
      return true;
    case kSymbol:
    case kNestedSymbol:
      out_.put("@");
      out_.name(stringOf(in.varint()));
      for (size_t left = code == kSymbol ? 0 : in.count(); left > 0; --left) {
        out_.put("::");
        writeAttribute(in.varint());
      }
      return true;
    case kUnit:
      out_.put("unit");
      return true;
    case kInteger:
    case kFloat:
      writeScalar(in);
      return true;
    case kDenseArray:
      writeDenseArray(in);
      return true;
    case kDenseResource:
    case kDenseElements: {
      const uint64_t type = in.varint();
      code == kDenseResource ? writeResource(type, in.varint()) : writeElements(type, in.blob());
      out_.put(" : ");
      writeType(type);
      return true;
    }
    default:
      return false;
  }
}

void Attributes::writeScalar(Cursor& in) {
  const uint64_t type = in.varint();
  const ElementFormat format = formatOf(type);
  if (format.bits == 0) return out_.fail("it has a number wider than 64 bits, or of an unusual type");
  out_.number(format.bits <= 8 ? in.byte() : in.signedVarint(), format);
  if (format.kind == ElementFormat::Kind::kBool) return;
  out_.put(" : ");
  writeType(type);
}

void Attributes::writeDenseArray(Cursor& in) {
  const uint64_t type = in.varint();
  const ElementFormat format = formatOf(type);
  const size_t count = in.count();
  const std::string_view data = in.blob();
  if (format.bits == 0 || data.size() != uint64_t{count} * format.bytes()) return out_.fail(kDamaged);
  out_.put("array<");
  writeType(type);
  for (size_t i = 0; i < count && out_.ok(); ++i) {
    out_.put(i == 0 ? ": " : ", ");
    out_.number(littleEndian(data.substr(i * format.bytes(), format.bytes())), format);
  }
  out_.put(">");
}

void Attributes::writeElements(uint64_t type, std::string_view data) {
  std::vector<int64_t> shape;
  const ElementFormat format = elementsOf(type, shape);
  const uint64_t count = elementCount(shape);
  std::string unpacked;
  // One bit each, unless all are alike.
  if (format.kind == ElementFormat::Kind::kBool && data.size() == (count + 7) / 8 &&
      out_.hold(std::min<uint64_t>(count, SIZE_MAX))) {
    for (size_t i = 0; i < count; ++i) unpacked += static_cast<char>((data[i / 8] >> (i % 8)) & 1);
    data = unpacked;
  }
  out_.dense(data, format, shape);
}

void Attributes::writeResource(uint64_t type, uint64_t handle) {
  if (!file_.inRange(handle, file_.resources.size())) return;
  Resource& resource = file_.resources[handle];
  std::vector<int64_t> shape;
  const ElementFormat format = elementsOf(type, shape);
  if (out_.leavesInFile(resource.data) && resource.data.size() == elementCount(shape) * format.bytes()) {
    return out_.dense(resource.data, format, shape);
  }
  resource.used = true;
  out_.put("dense_resource<");
  out_.name(resource.key);
  out_.put(">");
}

void Attributes::writeResources() {
  bool any = false;
  for (const Resource& resource : file_.resources) {
    if (!resource.used || resource.alignment == 0) continue;
    out_.put(any ? ",\n      " : "\n{-#\n  dialect_resources: {\n    builtin: {\n      ");
    any = true;
    out_.name(resource.key);
    out_.put(": \"0x");
    for (unsigned shift = 0; shift < 32; shift += 8) {
      const auto byte = static_cast<char>(resource.alignment >> shift);
      out_.hex({&byte, 1});
    }
    out_.hex(resource.data);
    out_.put("\"");
  }
  if (any) out_.put("\n    }\n  }\n#-}\n");
}

void Attributes::writeShaped(std::string_view keyword, Cursor& in) {
  out_.put(keyword, "<");
  out_.extents(readShape(in));
  writeType(in.varint());
}

bool Attributes::writeBuiltinType(uint64_t code, Cursor& in) {
  const bool has_extra = code == kEncodedTensor || code == kMemRefInSpace;
  const uint64_t extra = has_extra ? in.varint() : 0;
  switch (code) {
    case kIntegerType:
      out_.put(integerType(in.varint()));
      return true;
    case kFunctionType:
      writeSignature(readSignature(in));
      return true;
    case kComplexType:
    case kUnrankedTensor:
    case kUnrankedMemRef:
      out_.put(code == kComplexType ? "complex<" : code == kUnrankedTensor ? "tensor<*x" : "memref<*x");
      writeType(in.varint());
      break;
    case kTensor:
    case kEncodedTensor:
    case kVector:
      writeShaped(code == kVector ? "vector" : "tensor", in);
      break;
    case kMemRef:
    case kMemRefInSpace:
      writeShaped("memref", in);
      out_.put(", ");
      writeAttribute(in.varint());
      break;
    case kTuple:
      out_.put("tuple<");
      writeTypes(readIndices(in));
      break;
    default:
      out_.put(plainType(code));
      return !plainType(code).empty();
  }
  if (has_extra) {
    out_.put(", ");
    writeAttribute(extra);
  }
  out_.put(">");
  return true;
}

// `i8`, or `i8<-127:127>` where the range is not the type's own.
void Attributes::writeQuantStorage(uint64_t flags, uint64_t type, Cursor& in) {
  const int64_t low = in.signedVarint();
  const int64_t high = in.signedVarint();
  const ElementFormat format = formatOf(type);
  if (format.kind == ElementFormat::Kind::kFloat) return writeType(type);
  const bool is_signed = (flags & 1U) != 0;
  const int64_t half = int64_t{1} << (std::clamp<int>(format.bits, 1, 62) - 1);
  out_.put(is_signed ? "i" : "u", int{format.bits});
  if (low != (is_signed ? -half : 0) || high != (is_signed ? half : 2 * half) - 1) out_.put("<", low, ":", high, ">");
}

void Attributes::writeScale(uint64_t scale, int64_t zero_point) {
  out_.number(scale, kDouble);
  if (zero_point != 0) out_.put(":", zero_point);
}

bool Attributes::writeQuantType(uint64_t code, Cursor& in) {
  if (code < kAny || code > kPerAxis) return false;
  if (code == kCalibrated) {
    out_.put("!quant.calibrated<");
    writeType(in.varint());
    for (const char* before : {"<", ":"}) {
      out_.put(before);
      out_.number(in.signedVarint(), kDouble);
    }
    out_.put(">>");
    return true;
  }
  const uint64_t flags = in.varint();
  const uint64_t storage = in.varint();
  const uint64_t expressed = code == kAny ? 0 : in.varint();
  const int64_t scale = code == kUniform ? in.signedVarint() : 0;
  const int64_t zero_point = code == kUniform ? in.signedVarint() : 0;
  const uint64_t axis = code == kPerAxis ? in.varint() : 0;
  out_.put(code < kUniform ? "!quant.any<" : "!quant.uniform<");
  writeQuantStorage(flags, storage, in);
  if (code != kAny) {
    out_.put(":");
    writeType(expressed);
  }
  if (code == kUniform) {
    out_.put(", ");
    writeScale(scale, zero_point);
  } else if (code == kPerAxis) {
    // All the scales come first, and then all the zero points.
    const size_t count = in.count();
    Cursor scales = in;
    for (size_t i = 0; i < count; ++i) in.varint();
    if (in.count() != count) out_.fail(kDamaged);
    out_.put(":", axis, ", {");
    for (size_t i = 0; i < count && out_.ok(); ++i) {
      out_.comma(i);
      writeScale(scales.signedVarint(), in.signedVarint());
    }
    out_.put("}");
  }
  out_.put(">");
  return true;
}

}  // namespace sw::bytecode
