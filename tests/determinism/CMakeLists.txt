find_package(Threads REQUIRED)
target_link_libraries(determinism.hash PRIVATE Threads::Threads)
