-- Makes, uses, drops, closes, takes and revokes objects at random, from finalizers too, with the collector
-- running all the time. The sanitizers and the game's count of memory are the judges.
local support = dofile "tests/lua/scripts/support.lua"
local tiny = support.tiny(', "sockets": {"s": {"bone": "root"}}')
math.randomseed(seed)
if seed % 3 == 0 then collectgarbage("generational", 1, 10) else collectgarbage("incremental", 1, 400, seed % 3 * 5) end

local mannequin = assert(sinew.load("animators/shooter.json"))
local pools = {animators = {}, instances = {}, legs = {}, numbers = {}, views = {}}
local function pick(pool) return pools[pool][math.random(6)] end
local function put(pool, object) pools[pool][math.random(6)] = object end
local function any_pool() return ({"animators", "instances", "legs"})[math.random(3)] end

local act
local is_casting = 0
local function ground(_, y)
    is_casting = is_casting + 1
    if math.random(4) == 1 then act() end
    is_casting = is_casting - 1
    return y
end

local function keep(pool, object, number)
    put(pool, object)
    put("numbers", number)
end

local actions = {
    function() put("animators", sinew.load_string(tiny)) end,
    function() put("animators", sinew.load_string(tiny, nil, {model_of = pick("animators")})) end,
    function()
        put("animators", support.animator(mannequin, [[{'model': 'mannequin.glb', 'controllers': {'a': {}},
            'clips': {'Walk': {'events': [{'name': 'step', 'time': 0}]}},
            'rules': [{'type': 'animation', 'clip': 'Walk'},
                      {'type': 'feet', 'hips': 'hips', 'lock': true, 'legs': [{'root': 'thigh.L', 'tip': 'foot.L'}]}]}]]))
    end,
    function() put("instances", pick("animators"):instance()) end,
    function() put("instances", pick("animators"):instance()) end,
    function() put("animators", pick("instances").animator) end,
    function() put("legs", sinew.locomotion {ground = ground}) end,
    function() put("views", pick("instances").controllers) end,
    function() for name in pairs(pick("views")) do pick("views")[name] = 1 end end,
    function() pick("instances"):switch(pick("animators"), {fade = 0.1}) end,
    function()
        local hero = pick("instances")
        hero:update(5)
        return hero:events(), hero:palette(nil, {}), hero:bone_matrix("root")
    end,
    function() local hero = pick("instances") return hero:restore(hero:save()) end,
    function() return pick("animators"):names("bones"), pick("animators"):controller("a") end,
    function() return pick("animators"):clip("Walk"), pick("instances"):bone("rot") end,
    function()
        local legs, hero = pick("legs"), pick("instances")
        legs:update(0.01)
        legs:apply(hero)
        hero:update(0.01)
    end,
    function() put(any_pool(), nil) end,
    function() local _ <close> = pick(any_pool()) end,
    function() keep("animators", game.animator(tiny)) end,
    function() keep("instances", game.instance(pick("numbers") or 0)) end,
    function() put("numbers", game.take(pick(any_pool()))) end,
    function() if is_casting == 0 and pick("numbers") then game.destroy(pick("numbers")) end end,
    function() collectgarbage("step", math.random(0, 50)) end,
}

-- Finalizers that act, and that bring an object back.
for _ = 1, 6 do
    actions[#actions + 1] = function()
        local pool = any_pool()
        setmetatable({pick(pool)}, {__gc = function(self)
            put(pool, self[1])
            act()
        end})
    end
end

local expected = {"closed", "revoked", "nil value", "got nil", "ground function cannot", "game's animators", "closing",
                  'no bone "rot"', 'no clip "Walk"', "no skin", "model_of must", "for iterator"}
local passed, surprise = 0, nil
function act()
    local done, message = pcall(actions[math.random(#actions)])
    if done then
        passed = passed + 1
        return
    end
    for _, part in ipairs(expected) do
        if message:find(part, 1, true) then return end
    end
    surprise = message
end

for _ = 1, 1200 do act() end
assert(not surprise, surprise)
assert(passed > 400)
early.last = function() for _ = 1, 50 do act() end end
