#include "core/base/changes.h"

#include <gtest/gtest.h>

#include <random>
#include <string>

namespace sw {
namespace {

TextEdits randomEdits(std::mt19937& random, size_t size, char letter) {
  TextEdits edits;
  for (uint32_t count = random() % 5; count > 0; --count) {
    const auto begin = static_cast<uint32_t>(random() % (size + 1));
    const auto end = static_cast<uint32_t>(std::min<size_t>(begin + (random() % 4), size));
    edits.push_back({{begin, end}, std::string(random() % 4, static_cast<char>(letter + count))});
  }
  return normalized(std::move(edits));
}

TEST(Changes, ComposedEditsDoWhatBothDo) {
  std::mt19937 random(1);
  const std::string text = "0123456789.,;:!?";
  for (int round = 0; round < 5000; ++round) {
    const TextEdits first = randomEdits(random, text.size(), 'a');
    const std::string between = applyEdits(text, first);
    const TextEdits second = randomEdits(random, between.size(), 'A');
    const std::string result = applyEdits(between, second);
    ASSERT_EQ(applyEdits(text, compose(first, second, result)), result) << between;
  }
}

TEST(Changes, ARemovalTakesItsLineOnlyIfNothingElseIsOnIt) {
  EXPECT_EQ(applyEdits("a\r\n  b\r\nc", {removal("a\r\n  b\r\nc", {5, 6})}), "a\r\nc");
  EXPECT_EQ(applyEdits("a\n  b c\n", {removal("a\n  b c\n", {4, 5})}), "a\n   c\n");
}

}  // namespace
}  // namespace sw
