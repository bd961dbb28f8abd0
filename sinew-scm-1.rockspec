-- In a checkout: luarocks --lua-version 5.4 make
rockspec_format = "3.0"
package = "sinew"
version = "scm-1"
source = {url = "git+file://."}

description = {
    summary = "Skeletal animation driven by controllers, links and rules",
    license = "MIT",
}

dependencies = {"lua >= 5.4, < 5.5"}
external_dependencies = {
    CJSON = {header = "cjson/cJSON.h"},
    CGLM = {header = "cglm/cglm.h"},
}

build = {
    type = "cmake",
    variables = {
        CMAKE_BUILD_TYPE = "Release",
        CMAKE_PREFIX_PATH = "$(CJSON_DIR);$(CGLM_DIR)",
        LUA_INCLUDE_DIR = "$(LUA_INCDIR)",
        SINEW_LUA = "ON",
        SINEW_LUA_MODULE_DIR = "$(LIBDIR)",
        SINEW_INSTALL = "OFF",
        SINEW_BUILD_TOOLS = "OFF",
        SINEW_BUILD_TESTS = "OFF",
        SINEW_BUILD_BENCH = "OFF",
        SINEW_EDITOR = "OFF",
    },
    install = {conf = {"src/lua/annotations/sinew.lua"}},
}
