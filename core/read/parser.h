// The reader's state. Its methods return false after a syntax error, which `fail` has recorded.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/text_map.h"
#include "core/ir/graph.h"
#include "core/read/cursor.h"
#include "core/read/type_table.h"

namespace sw {

class Parser {
 public:
  explicit Parser(Graph& graph) : graph_(graph), types_(graph), cursor_(graph.text, 0) {}

  void readDocument(bool split_anywhere);

 private:
  // An argument that an operation's header declares for its region.
  struct HeaderArgument {
    Span name;
    TypeRef type;
  };
  struct Shadowed {
    std::string_view name;
    ValueId value;
  };
  struct SyntaxError {
    uint32_t offset;
    std::string message;
  };
  // What another dialect's own syntax suggests about its results.
  struct ResultHints {
    std::vector<TypeRef> stated;    // After `->`, `to` or `into`.
    std::vector<TypeRef> outputs;   // In `outs(...)`.
    std::vector<TypeRef> trailing;  // After the last `:`.
  };

  // parse_structure.cpp: chunks, regions and recovery.
  // Gives where the chunk did end.
  uint32_t readChunk(uint32_t end);
  RegionId openRegion(OpId owner);
  void closeRegion(RegionId region);
  bool readRegion(OpId owner, std::span<const HeaderArgument> arguments);
  void readStatement();
  bool readDefinition();
  bool readResources();
  bool readBlockLabel();
  void recover(OpId op, uint32_t from);
  bool salvageResultTypes(OpId op);
  [[gnu::cold]] bool fail(std::string message);
  [[gnu::cold]] bool expected(std::string_view what);
  [[gnu::cold]] bool expected(char token, const char* context);
  bool expect(char token, const char* context) { return cursor_.take(token) || expected(token, context); }
  [[gnu::cold]] void report(std::string_view code, std::string message, Span span, OpId op = {});
  [[gnu::cold]] void stop(std::string_view code, std::string message);

  // parse_values.cpp: names and their scopes.
  ValueId addValue(Span name, TypeRef type, OpId op, RegionId region);
  void define(ValueId value);
  [[nodiscard]] ValueId lookUp(std::string_view name) const;
  bool readResultNames(OpId op);
  bool readUse(Use& use);
  bool readOperands(OpId op);
  void typeUse(Use& use, TypeRef type);
  void reportUndefined(OpId op);
  void beginImplicitFunction(OpId op);

  // parse_attributes.cpp: types and attributes.
  [[nodiscard]] bool seesType() const;
  bool readType(TypeRef& type);
  // `uses` are the operands that the types are expected to belong to.
  bool readTypes(std::vector<TypeRef>& types, std::span<const Use> uses = {});
  bool readParenthesizedTypes(std::vector<TypeRef>& types, std::span<const Use> uses = {});
  bool readRepeatedType(TypeRef& type, TypeId likely);
  bool readResultTypes(std::vector<TypeRef>& types, TypeId likely = {});
  bool readAttributeValue(Attribute& attribute);
  bool readDictionary(std::vector<Attribute>& attributes);
  bool readOpDictionary(OpId op, bool properties = false);
  void addAttribute(OpId op, const Attribute& attribute);
  bool skipLocation();

  // parse_operations.cpp: the generic form, and TOSA's.
  void readOperation();
  bool readOperationName(OpId op);
  bool readGeneric(OpId op);
  bool readCustom(OpId op);
  bool readTosa(OpId op);
  bool readControlFlow(OpId op, bool is_loop);
  bool readSignature(OpId op);
  bool assignTypes(OpId op, std::span<const TypeRef> operands, std::span<const TypeRef> results);

  // parse_functions.cpp.
  bool readFunction(OpId op);
  bool readFunctionArgument(Function& function);
  bool readArgumentAttributes(Argument& argument);
  bool finishGenericFunction(OpId op, FunctionId id);

  // parse_opaque.cpp: other dialects' own syntax.
  bool readOpaque(OpId op);
  bool readOpaqueBraces(OpId op, std::vector<Use>& operands);
  bool readOpaqueTypes(int depth, bool in_outputs, ResultHints& hints);
  void guessResults(OpId op, const ResultHints& hints);

  Graph& graph_;
  TypeTable types_;
  Cursor cursor_;
  std::optional<SyntaxError> error_;
  bool stopped_ = false;

  RegionId region_;
  FunctionId declared_;  // The function whose header is being read.
  std::vector<HeaderArgument> header_;
  int depth_ = 0;
  uint32_t resume_from_ = 0;  // The start of the current operation, or the end of its last region.
  uint32_t first_visible_ = 0;
  std::vector<uint8_t> region_is_open_;
  std::vector<uint8_t> type_is_guess_;
  TextMap value_names_;
  std::vector<Shadowed> shadowed_;
  TextMap op_names_;
  TextMap alias_names_;
  std::vector<Attribute> aliases_;
  std::vector<TypeRef> operand_types_;
  std::vector<TypeRef> result_types_;
  std::vector<Attribute> dictionary_;
};

}  // namespace sw
