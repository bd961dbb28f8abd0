# Gives one of our own targets the project's language level, warnings and floating-point rules.
function(sinew_target_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Fused or reordered arithmetic would give other bits on other processors, so a game's own flags are
    # overridden. Without errno a square root is one instruction.
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wvla
      $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
      $<$<BOOL:${SINEW_WERROR}>:-Werror>)
  endif()
endfunction()
