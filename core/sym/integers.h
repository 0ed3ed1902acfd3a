// Integer division that rounds one way whatever the signs. Divisors are positive.
#pragma once

#include <cstdint>

namespace sw {

constexpr int64_t divideDown(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }
constexpr int64_t divideUp(int64_t a, int64_t b) { return a / b + (a % b > 0 ? 1 : 0); }
constexpr int64_t modulo(int64_t a, int64_t b) { return a % b + (a % b < 0 ? b : 0); }

}  // namespace sw
