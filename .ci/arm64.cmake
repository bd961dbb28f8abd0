# Cross-compiles for 64-bit Arm with Debian's toolchain, and runs the tests under qemu.
# SINEW_ARM64_LIBRARIES, in the environment, names the folder that the arm64 packages were unpacked into.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

set(SINEW_ARM64_LIBRARIES "$ENV{SINEW_ARM64_LIBRARIES}" CACHE PATH "Unpacked arm64 packages")
set(CMAKE_FIND_ROOT_PATH "${SINEW_ARM64_LIBRARIES}" /usr/aarch64-linux-gnu)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${SINEW_ARM64_LIBRARIES}")
set(ENV{PKG_CONFIG_LIBDIR} "${SINEW_ARM64_LIBRARIES}/usr/lib/aarch64-linux-gnu/pkgconfig")

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
