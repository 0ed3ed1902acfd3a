// One run of the command. JavaScript fills the input and reads the output in place, in wasm memory.
#include <emscripten/bind.h>

#include <string>
#include <utility>

#include "core/command/command.h"
#include "wasm/bindings/analyze_options.h"
#include "wasm/bindings/bytes.h"

namespace sw {
namespace {

class Job {
 public:
  // Keeps the bytes that are already there; the caller writes the rest.
  emscripten::val resizeInput(size_t size) {
    input_.resize_and_overwrite(size, [size](char* /*data*/, size_t /*capacity*/) { return size; });
    return viewOf(input_);
  }

  int run(const std::string& options) {
    result_ = runCommand(std::move(input_), decodeCommand(options));
    return static_cast<int>(result_.status);
  }

  [[nodiscard]] emscripten::val output() const { return viewOf(result_.output); }
  [[nodiscard]] emscripten::val messages() const { return viewOf(result_.messages); }

 private:
  std::string input_;
  CommandResult result_;
};

}  // namespace
}  // namespace sw

EMSCRIPTEN_BINDINGS(analyze) {
  emscripten::class_<sw::Job>("Job")
      .constructor<>()
      .function("resizeInput", &sw::Job::resizeInput)
      .function("run", &sw::Job::run)
      .function("output", &sw::Job::output)
      .function("messages", &sw::Job::messages);
}
