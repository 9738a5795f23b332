# Sets IMPEL_TOOL_PREFIXES to the folders where `ci/setup` may have put the tool `name`.
function(_impel_tool_prefixes name)
  set(prefixes "$ENV{HOME}/.local/share/impel" /opt/impel)
  if(DEFINED ENV{IMPEL_TOOLS})
    set(prefixes "$ENV{IMPEL_TOOLS}")
  endif()
  list(TRANSFORM prefixes APPEND "/${name}")
  set(IMPEL_TOOL_PREFIXES "${prefixes}" PARENT_SCOPE)
endfunction()
