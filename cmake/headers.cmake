# Puts impel's headers on the include path of whatever links an imported target.

function(_impel_use_headers target folder)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  target_include_directories(${target} INTERFACE "${root}/${folder}")
  target_compile_features(${target} INTERFACE cxx_std_17)
  # -I comes before every -isystem, which is where toolkits put their own Thrust.
  set_property(TARGET ${target} PROPERTY SYSTEM OFF)
endfunction()

# impel's headers undefine these macros. If another Thrust is found first, its first error quotes the first of them.
function(_impel_guard_against_other_thrusts target scope)
  target_compile_definitions(${target} ${scope}
    THRUST_NS_PREFIX=another_Thrust_comes_before_impel_on_the_include_path THRUST_NS_QUALIFIER=::thrust)
endfunction()

function(_impel_use_alias_headers target)
  _impel_use_headers(${target} include/drop_in)
  _impel_guard_against_other_thrusts(${target} INTERFACE)
endfunction()
