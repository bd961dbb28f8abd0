# Joins the objects of the static library ARCHIVE into one and makes its sn_ symbols local, so that they cannot
# clash with a game's. With KEPT, a pattern, all others become local.
# If LINKER, OBJCOPY or AR cannot do that, the library stays as it is.
get_filename_component(folder "${ARCHIVE}" DIRECTORY)
string(RANDOM unique)
set(work "${folder}/sinew-${unique}")
file(MAKE_DIRECTORY "${work}")

macro(run)
  if(NOT failure)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}" RESULT_VARIABLE failure ERROR_VARIABLE complaint)
  endif()
endmacro()

run("${LINKER}" -r --whole-archive "${ARCHIVE}" -o sinew.o)
if(KEPT)
  run("${OBJCOPY}" --wildcard --keep-global-symbol=${KEPT} --keep-global-symbol=_${KEPT} sinew.o)
else()
  run("${OBJCOPY}" --wildcard --localize-symbol=sn_* --localize-symbol=_sn_* sinew.o)
endif()
run("${AR}" rcs sinew.a sinew.o)
if(failure)
  message(STATUS "sinew: the static library's internal symbols stay global: ${complaint}")
else()
  file(RENAME "${work}/sinew.a" "${ARCHIVE}")
endif()
file(REMOVE_RECURSE "${work}")
