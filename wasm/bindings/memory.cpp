// Running out of memory becomes an error that says so; by default it is a bare abort, like that of a bug.
#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <new>

EMSCRIPTEN_BINDINGS(memory) {
  std::set_new_handler([] {
    using emscripten::val;
    val::global("WebAssembly")["RuntimeError"].new_(val("out of memory")).throw_();
  });
}
