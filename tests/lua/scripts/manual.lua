-- Runs each block of Lua in the manual.
for _, path in ipairs {"docs/lua.md", "docs/tutorial-scripter.md"} do
    local page <close> = assert(io.open(path))
    local count = 0
    for code in page:read("a"):gmatch("\n```lua\n(.-)```") do
        count = count + 1
        assert(load(code, ("=block %d of %s"):format(count, path)))()
    end
    assert(count >= 3)
end
