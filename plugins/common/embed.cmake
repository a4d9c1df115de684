# Turns a page's web/main.css and web/main.js into C: cmake -DWEB=DIR -DOUTPUT=FILE -P embed.cmake
#
# Each file comes once, after those that it imports, less its `import` and `export` words. So the
# modules end up in one scope: import by name with no `as`, and keep top-level names distinct.
cmake_minimum_required(VERSION 3.18)

set(import_pattern "\n(@import|import [^\";]* from) \"([^\"]+)\";")

function(append_source file)
  if(file IN_LIST included)
    return()
  endif()
  list(APPEND included ${file})
  file(READ ${file} text)
  get_filename_component(folder ${file} DIRECTORY)
  while(text MATCHES "${import_pattern}")
    string(REPLACE "${CMAKE_MATCH_0}" "" text "${text}")
    get_filename_component(imported ${CMAKE_MATCH_2} ABSOLUTE BASE_DIR ${folder})
    append_source(${imported})
  endwhile()
  if(text MATCHES "</script|</style|<!--")
    message(FATAL_ERROR "${file}: \"${CMAKE_MATCH_0}\" cannot stand inside a page")
  endif()
  string(REPLACE "\nexport " "\n" text "${text}")
  set(bundle "${bundle}${text}" PARENT_SCOPE)
  set(included ${included} PARENT_SCOPE)
endfunction()

function(define_bundle symbol file)
  append_source(${file})
  string(HEX "${bundle}" hex)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  file(APPEND ${OUTPUT} "static const unsigned char ${symbol}_bytes[] = {${bytes}};\n"
       "const tc_str ${symbol} = {(const char *)${symbol}_bytes, sizeof ${symbol}_bytes};\n")
endfunction()

file(WRITE ${OUTPUT} "#include \"common/page.h\"\n")
define_bundle(page_style ${WEB}/main.css)
define_bundle(page_script ${WEB}/main.js)
