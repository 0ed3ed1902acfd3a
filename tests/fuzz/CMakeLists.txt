# Each *_fuzzer.cpp is a libFuzzer program. run.mjs builds them in build/fuzz, where the core reports its coverage.
file(GLOB fuzzer_sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS fuzzer_sources)
  cmake_path(GET source STEM program)
  add_executable(${program} "${source}")
  target_link_libraries(${program} PRIVATE core)
  target_link_options(${program} PRIVATE -fsanitize=fuzzer)
endforeach()
