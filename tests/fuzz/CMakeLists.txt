pkg_check_modules(CONSUMERS REQUIRED IMPORTED_TARGET libxml-2.0 yajl zlib)
add_library(fuzz_trial OBJECT trial.c forms.c)
target_link_libraries(fuzz_trial PUBLIC testconv PkgConfig::CONSUMERS)

# Each folder of the corpus is named for its target.
add_executable(replay replay.c)
target_link_libraries(replay PRIVATE fuzz_trial)
file(GLOB folders CONFIGURE_DEPENDS corpus/*)
foreach(folder IN LISTS folders)
  get_filename_component(target ${folder} NAME)
  file(GLOB inputs CONFIGURE_DEPENDS ${folder}/*)
  add_test(NAME fuzz/${target} COMMAND replay ${target} ${inputs})
endforeach()

if(TESTCONV_SANITIZE MATCHES fuzzer)
  add_executable(fuzz fuzz.c)
  target_link_libraries(fuzz PRIVATE fuzz_trial)
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
