-- Edits reach a live instance, whatever is collected meanwhile.
local path = os.tmpname()
local function write(rules)
    local file <close> = assert(io.open(path, "w"))
    file:write(('{"model": "%s/animators/mannequin.glb", %s}'):format(root, rules))
end

write('"controllers": {"speed": {"range": [0, 4]}}')
local files = assert(sinew.watch(path, {fade = 0}))
local hero, forgotten = files.animator:instance(), files.animator:instance()
hero.controllers.speed = 3
assert(files:poll() == false and not files:catch_up(hero))

write('"controllers": {')
local loaded, why = files:poll()
assert(loaded == nil and why:find(path, 1, true) and files:poll() == false)

for round = 1, 3 do
    write(('"controllers": {"extra": {"value": 0.%d}, "speed": {"range": [0, 4]}}'):format(round))
    assert(files:poll() == true and files:catch_up(hero) and hero.animator == files.animator)
    collectgarbage()
    assert(hero.controllers.speed == 3 and math.abs(hero.controllers.extra - 0.1) < 1e-6)
end

files:close()
collectgarbage()
hero:update(0.1)
forgotten:update(0.1)
assert(#forgotten.animator:names("controllers") == 1 and not pcall(function() files:poll() end))
os.remove(path)
assert(select(2, sinew.watch(path)):find("cannot read"))
