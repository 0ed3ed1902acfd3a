file(GLOB binding_sources CONFIGURE_DEPENDS bindings/*.cpp)
add_library(bindings OBJECT ${binding_sources})
target_link_libraries(bindings PUBLIC core)

function(add_module flavour)
  add_executable(wasm_${flavour})
  target_link_libraries(wasm_${flavour} PRIVATE bindings)
  set_target_properties(wasm_${flavour} PROPERTIES
    OUTPUT_NAME shapewright RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${flavour}")
  target_link_options(wasm_${flavour} PRIVATE
    ${ARGN} -msimd128 -fno-exceptions -fno-rtti -Wno-version-check --no-entry
    # Bindings are generated at link time, so pages need no `unsafe-eval`.
    -lembind -sEMBIND_AOT -sDYNAMIC_EXECUTION=0
    # src/core.ts instantiates the module itself, so the glue has no Node imports to trouble bundlers and still runs there.
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile
    -sFILESYSTEM=0 -sASSERTIONS=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC -sINITIAL_HEAP=8MB
    # With the stack first, an overflow traps instead of overwriting static data.
    -sSTACK_SIZE=8MB -Wl,--stack-first)
endfunction()

add_module(release -O2)
add_module(quick -O1 --profiling-funcs)
