# Other programs' opinion of the files that the command writes. `./run test --all` installs them.
if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME peers.validator COMMAND sh -c "command -v node >/dev/null || exit 77; exec node \"$@\"" node
    "${CMAKE_CURRENT_SOURCE_DIR}/validator.mjs" $<TARGET_FILE:sinew_cli> "${PROJECT_BINARY_DIR}/validator"
    $<BOOL:${SINEW_HAS_ASSIMP}>)
  add_test(NAME peers.blender COMMAND sh -c "command -v blender >/dev/null || exit 77; exec blender \"$@\"" blender
    --background --factory-startup --python-exit-code 1 --python "${CMAKE_CURRENT_SOURCE_DIR}/blender.py"
    -- $<TARGET_FILE:sinew_cli> $<BOOL:${SINEW_HAS_ASSIMP}>)
  set_tests_properties(peers.validator peers.blender PROPERTIES LABELS all SKIP_RETURN_CODE 77)
endif()
