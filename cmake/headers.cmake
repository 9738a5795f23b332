# Puts impel's headers on the include path of whatever links an imported target.

function(_impel_use_headers target folder)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  target_include_directories(${target} INTERFACE "${root}/${folder}")
  target_compile_features(${target} INTERFACE cxx_std_17)
  # -I comes before every -isystem, which is where toolkits put their own Thrust.
  set_property(TARGET ${target} PROPERTY SYSTEM OFF)
endfunction()

function(_impel_use_alias_headers target)
  _impel_use_headers(${target} include/drop_in)
  # Our headers undefine these. Should another Thrust win the include path, its first error quotes the first of them.
  target_compile_definitions(${target} INTERFACE
    THRUST_NS_PREFIX=another_Thrust_comes_before_impel_on_the_include_path THRUST_NS_QUALIFIER=::thrust)
endfunction()
