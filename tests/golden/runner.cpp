// The command as a native program, so that the golden files run under the sanitizers.
// Standard input holds the length of the encoded options on a line, those options, then the file.
#include <iostream>
#include <iterator>
#include <string>

#include "core/command/command.h"
#include "wasm/bindings/analyze_options.h"

int main() {
  size_t length = 0;
  (std::cin >> length).ignore();
  std::string options(length, '\0');
  std::cin.read(options.data(), static_cast<std::streamsize>(length));
  const sw::CommandResult result =
      sw::runCommand({std::istreambuf_iterator<char>(std::cin), {}}, sw::decodeCommand(options));
  std::cout << result.output;
  std::cerr << result.messages;
  return static_cast<int>(result.status);
}
