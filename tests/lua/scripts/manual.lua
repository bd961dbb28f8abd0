-- Runs each block of Lua in the manual.
local page <close> = assert(io.open("docs/lua.md"))
local count = 0
for code in page:read("a"):gmatch("\n```lua\n(.-)```") do
    count = count + 1
    assert(load(code, "=block " .. count .. " of docs/lua.md"))()
end
assert(count >= 3)
