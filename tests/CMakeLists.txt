FetchContent_Declare(googletest GIT_REPOSITORY https://github.com/google/googletest.git GIT_TAG v1.17.0 GIT_SHALLOW ON
                     FIND_PACKAGE_ARGS NAMES GTest)
FetchContent_MakeAvailable(googletest)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

option(SW_FUZZ "Build the libFuzzer programs" OFF)
if(SW_FUZZ)
  add_subdirectory(fuzz)
endif()

# Every tests/<folder>/**/*_test.cpp goes into the program <folder>_test, which runs from the repository's root.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "/.*" "_test" program "${source}")
  if(NOT TARGET ${program})
    add_executable(${program})
    target_link_libraries(${program} PRIVATE core GTest::gmock GTest::gtest_main)
  endif()
  target_sources(${program} PRIVATE "${source}")
endforeach()

add_executable(golden_runner golden/runner.cpp)
target_link_libraries(golden_runner PRIVATE core)
