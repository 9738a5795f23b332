# impel_compile(<target> [BACKEND <name>])
#
# Compiles the target's C++, CUDA and HIP sources with the compiler of the project's backend, or of the one named, even
# sources that are added later in the same directory. With no build type and no -O flag, it adds -O3.
macro(impel_compile)
  _impel_choose_backend(${ARGV})
  _impel_enable_backend(${_impel_backend})
  _impel_assign_backend(${ARGV0} ${_impel_backend} ${_impel_language})
endmacro()

function(_impel_choose_backend)
  cmake_parse_arguments(PARSE_ARGV 1 given "" BACKEND "")
  if(ARGC EQUAL 0 OR given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES)
    list(JOIN ARGV " " call)
    message(FATAL_ERROR "impel: expected impel_compile(<target> [BACKEND <name>]), but got impel_compile(${call}).")
  elseif(NOT TARGET "${ARGV0}")
    message(FATAL_ERROR "impel: '${ARGV0}' is not a target. Call impel_compile after add_executable or add_library.")
  endif()
  if(NOT DEFINED given_BACKEND)
    get_property(given_BACKEND GLOBAL PROPERTY IMPEL_BACKEND)
  endif()
  _impel_check_backend("${given_BACKEND}" "the BACKEND of impel_compile(${ARGV0})")
  set(_impel_backend ${given_BACKEND} PARENT_SCOPE)
endfunction()

function(_impel_assign_backend target backend language)
  get_target_property(earlier ${target} IMPEL_BACKEND)
  if(earlier STREQUAL backend)
    return()
  elseif(earlier)
    message(FATAL_ERROR "impel: '${target}' is already built for ${earlier}. Give ${backend} a target of its own.")
  endif()
  set_property(TARGET ${target} PROPERTY IMPEL_BACKEND ${backend})

  # A program that links this library needs its runtime, whatever the program's own backend is. These are properties
  # because target_link_libraries would forbid the user one of its two signatures.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES impel::backend_${backend})
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES "$<LINK_ONLY:impel::backend_${backend}>")
  endif()

  if(NOT language STREQUAL "CXX")
    # The call may come from a function, whose scope ends, or be for a library that the top directory links.
    cmake_language(EVAL CODE "
      cmake_language(DEFER CALL _impel_load_language ${language})
      cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _impel_load_language ${language})")
  endif()
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _impel_set_source_languages ${target} ${language})")
endfunction()

# Gives this scope the rules of a language that another scope has enabled, as enable_language would if it could be
# deferred.
macro(_impel_load_language language)
  if(NOT CMAKE_${language}_COMPILER_LOADED)
    include("${CMAKE_PLATFORM_INFO_DIR}/CMake${language}Compiler.cmake")
    include(CMake${language}Information)
    include(Internal/CMake${language}LinkerInformation OPTIONAL)
  endif()
endmacro()

function(_impel_set_source_languages target language)
  get_target_property(directory ${target} SOURCE_DIR)
  get_directory_property(enabled DIRECTORY "${directory}" DEFINITION CMAKE_${language}_COMPILER_LOADED)
  if(NOT enabled)
    message(FATAL_ERROR "impel: call impel_compile(${target}) in ${directory}, where that target is made.")
  endif()

  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(compiled "")
  foreach(source IN LISTS sources)
    if(source MATCHES "\\.(cpp|cc|cxx|c\\+\\+|C|cu|hip)$")
      _impel_source_in(${language} ${target} "${source}" source)
    endif()
    list(APPEND compiled "${source}")
  endforeach()
  set_property(TARGET ${target} PROPERTY SOURCES "${compiled}")

  # A target that was created before its language was enabled has no default architectures.
  get_property(has_architectures TARGET ${target} PROPERTY ${language}_ARCHITECTURES SET)
  if(NOT language STREQUAL "CXX" AND NOT has_architectures)
    set_property(TARGET ${target} PROPERTY ${language}_ARCHITECTURES "${CMAKE_${language}_ARCHITECTURES}")
  endif()

  if(NOT MSVC AND NOT "${CMAKE_${language}_FLAGS}" MATCHES "(^| )-O")
    target_compile_options(${target} BEFORE PRIVATE "$<$<AND:$<CONFIG:>,$<COMPILE_LANGUAGE:${language}>>:-O3>")
  endif()
endfunction()

# Sets `result` to a file that compiles `source` in `language`. CMake gives a file one language for a whole directory,
# so the first target to ask gets the file itself, and one that needs another language gets a file that includes it.
function(_impel_source_in language target source result)
  get_target_property(source_directory ${target} SOURCE_DIR)
  get_target_property(binary_directory ${target} BINARY_DIR)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${source_directory}" NORMALIZE OUTPUT_VARIABLE path)
  if(NOT EXISTS "${path}")
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${binary_directory}" NORMALIZE OUTPUT_VARIABLE path)
  endif()

  get_property(first_language SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY IMPEL_LANGUAGE)
  if(first_language AND NOT first_language STREQUAL language)
    cmake_path(GET path STEM name)
    string(MD5 unique "${path}")
    set(original "${path}")
    set(path "${binary_directory}/impel_sources/${language}/${unique}/${name}.cpp")
    file(CONFIGURE OUTPUT "${path}" CONTENT "#include \"@original@\"\n" @ONLY)
    foreach(property COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS INCLUDE_DIRECTORIES HEADER_FILE_ONLY)
      get_property(value SOURCE "${original}" TARGET_DIRECTORY ${target} PROPERTY ${property})
      list(REMOVE_ITEM value -xc++)
      set_property(SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY ${property} ${value})
    endforeach()
    set_property(SOURCE "${path}" TARGET_DIRECTORY ${target} PROPERTY OBJECT_DEPENDS "${original}")
  endif()

  set_source_files_properties("${path}" TARGET_DIRECTORY ${target}
                              PROPERTIES LANGUAGE ${language} IMPEL_LANGUAGE ${language})
  # CMake adds this flag itself only in projects that require version 3.20 or later.
  if(NOT first_language AND language STREQUAL "CXX" AND path MATCHES "\\.(cu|hip)$" AND NOT MSVC)
    set_property(SOURCE "${path}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS -xc++)
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()
