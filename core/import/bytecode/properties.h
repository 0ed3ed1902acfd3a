// From format version 5 on, an operator's own attributes are stored without names, in an order that its release fixes.
#pragma once

#include <string_view>
#include <vector>

#include "core/import/bytecode/attributes.h"

namespace sw::bytecode {

// Fails unless the stored attributes agree, in number and in kind, with a layout that `release` or an earlier one has.
std::vector<NamedAttribute> readProperties(File& file, Attributes& attributes, const OpName& op, std::string_view bytes,
                                           int release);

}  // namespace sw::bytecode
