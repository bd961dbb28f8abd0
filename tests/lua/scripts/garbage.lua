-- A frame makes no garbage, even straight after a collection has dropped all strings that nothing holds.
local support = dofile "tests/lua/scripts/support.lua"
local shooter = assert(sinew.load("animators/shooter.json"))
local hero = shooter:instance()
local bench = support.animator(shooter, support.workshop):instance()
local explorer = assert(sinew.load("animators/explorer.json", {model_of = shooter})):instance()
local wordy = support.animator(shooter, [[{'model': 'mannequin.glb', 'rules': [{'type': 'animation', 'clip': 'Walk'}],
    'clips': {'Walk': {'events': [{'name': 'a name that is too long for Lua to keep only one copy of', 'time': 0}]}}}]]):instance()
local legs = sinew.locomotion {ground = function(_, y) return y, 0, 1, 0 end}
local place, matrix, palette, body = {}, {}, {}, {}
local wish, point, turn, options = {speed = 2}, {1, 2, 3}, {x = 0, y = 1, z = 0}, {fade_in = 0.1}
local events = 0

local function play(frames)
    for frame = 1, frames do
        hero.controllers.speed = 4
        hero.controllers.roll = frame == 150
        hero:advance("aim_x", 0.1)
        if frame == 1 then hero:play("hands", "Reload", options) end
        bench.controllers.at, bench.controllers.facing = point, turn
        bench:set("facing", 0, 0, 0, 1)
        bench:set_mask_bone("waving", "head", 0.5)
        bench:capture(3)
        bench:set_transform(place)
        bench:update(1 / 60)
        hero:update(1 / 60)
        wordy:update(1 / 60)
        for _ in hero:each_event() do events = events + 1 end
        for _ in wordy:each_event() do events = events + 1 end
        for _ in pairs(hero.controllers) do end
        sinew.apply_motion(place, hero:root_motion())
        hero:socket("muzzle")
        hero:bone("head")
        hero:socket_matrix("muzzle", matrix)
        hero:palette(1, palette)
        local _ = hero.states.body, hero:playing("hands"), hero.animator, legs.heading

        legs:wish(wish)
        legs:update(1 / 60)
        legs:apply(explorer)
        explorer:update(1 / 60)
        legs:transform(body)
    end
end

-- A collection also shrinks Lua's stack and its list of calls, so those are grown again first.
local function grow(depth)
    return depth > 0 and grow(depth - 1) + 1 or 0
end

play(300)
hero:reset()
collectgarbage()
collectgarbage("stop")
grow(100)
events = 0
local before = collectgarbage("count")
play(300)
local made = (collectgarbage("count") - before) * 1024
assert(made == 0, made .. " bytes of garbage")
assert(events > 10)
