#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "core/analysis/analysis.h"

namespace sw {

inline std::unique_ptr<Analysis> analyzed(std::string text, Options options = {}) {
  auto analysis = Analysis::create(std::move(text), std::move(options));
  EXPECT_TRUE(analysis) << analysis.error();
  return std::move(analysis).value();
}

inline std::vector<std::string> codesOf(const Analysis& analysis) {
  std::vector<std::string> codes;
  for (const Diagnostic& diagnostic : analysis.diagnostics()) codes.push_back(diagnostic.code);
  return codes;
}

inline std::string shapeOf(const Analysis& analysis, std::string_view name) {
  return analysis.shapeText(analysis.graph().findValue({analysis.graph().functions.size() - 1}, name),
                            ShapeView::kValue);
}

}  // namespace sw
