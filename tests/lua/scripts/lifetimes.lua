-- Closing, collecting and revoking, case by case.
local support = dofile "tests/lua/scripts/support.lua"
local raises, tiny = support.raises, support.tiny()

local function all_is_freed()
    collectgarbage()
    collectgarbage()
    assert(game.bytes() == 0)
end

do -- closing frees at once, but not what is still needed
    local hero, closed
    do
        local first <close> = assert(sinew.load_string(tiny))
        local second <close> = assert(sinew.load_string(tiny, nil, {model_of = first}))
        hero, closed = second:instance(), second
    end
    raises("the animator is closed", closed.instance, closed)
    assert(tostring(closed) == "sinew.Animator (closed)")
    local again = hero.animator
    assert(again:names("bones")[1] == "root" and again == hero.animator)
    again:close()
    local controllers = hero.controllers
    hero:close()
    hero:close()
    assert(game.bytes() == 0)
    raises("the instance is closed", function() controllers.a = 1 end)
end

do -- a view alone keeps its instance, and a ground function that holds its owner does not
    local controllers = sinew.load_string(tiny):instance().controllers
    local legs
    legs = sinew.locomotion {ground = function() return legs end}
    collectgarbage()
    controllers.a = 1
end
all_is_freed()

do -- what a finalizer brings back is closed
    local back
    setmetatable({sinew.load_string(tiny):instance()}, {__gc = function(self) back = self[1] end})
    all_is_freed()
    raises("closed", back.update, back, 1)
end

do -- closed in the middle of its own call
    local legs
    legs = sinew.locomotion {ground = function() legs:close() end}
    legs:update(1)
    assert(game.bytes() == 0)
    local hero = support.animator(nil, ("{'model': %q, 'controllers': {'at': {'vector': [0, 0, 0]}}}"):format(tiny_model)):instance()
    raises("closed", hero.set, hero, "at", setmetatable({}, {__index = function() hero:close() return 1 end}))
end
all_is_freed()

do -- loans
    local lent, number = game.animator(tiny)
    local guest, guest_number = game.instance(number)
    local sharing = assert(sinew.load_string(tiny, nil, {model_of = lent}))
    local hero, moved = sharing:instance(), lent:instance()
    local own = assert(sinew.load_string(tiny))
    moved:switch(own)
    raises("only to one of the game's animators", guest.switch, guest, own)
    assert(guest.animator == lent and game.lend(guest_number) == guest)
    guest:close()
    guest = game.lend(guest_number)
    guest:update(1)
    game.destroy(number)
    raises("the game has revoked this animator", lent.instance, lent)
    raises("the game has revoked this instance", guest.update, guest, 1)
    raises("the game has revoked the animator behind this instance", hero.update, hero, 1)
    raises("revoked", sharing.names, sharing, "bones")
    moved:update(1)
end
all_is_freed()

-- Memory outside Lua paces the collector, in both of its modes.
for _, mode in ipairs {"generational", "incremental"} do
    collectgarbage(mode)
    local shooter <close> = assert(sinew.load("animators/shooter.json"))
    local base = game.bytes()
    local first <close> = shooter:instance()
    local each, most = game.bytes() - base, 0
    for _ = 1, 1000 do
        shooter:instance()
        most = math.max(most, game.bytes() - base)
    end
    assert(most < 60 * each, ("%s: %d instances lay about"):format(mode, most // each))
end
all_is_freed()

do -- a finalizer frees all at each allocation of a call in turn
    local mannequin <close> = assert(sinew.load("animators/shooter.json"))
    local interrupted = 0
    for _, call in ipairs {
        function(_, hero) return hero:events() end,
        function(_, hero) return hero:save(), hero:palette(), hero:bone_matrix("head"), hero.animator end,
        function(_, hero) for _ in pairs(hero.controllers) do end hero:bone("haed") end,
        function(animator) return animator:names("controllers"), animator:controller("a") end,
        function(animator) return animator:clip("Walk"), animator:instance() end,
        function(animator) return sinew.load_string(tiny, nil, {model_of = animator}) end,
    } do
        for allocations = 1, 8 do
            local animator = support.animator(mannequin, ([[{'model': 'mannequin.glb',
                'controllers': {'a': {'feed': 'time'}, 'b': {}}, 'rules': [{'type': 'animation', 'clip': 'Walk'}],
                'clips': {'Walk': {'events': [{'name': 'step %d', 'time': 0}]}}}]]):format(interrupted))
            local hero = animator:instance()
            hero:update(3)
            local left = allocations
            local fuse = {}
            function fuse.__gc()
                left = left - 1
                if left > 0 then
                    setmetatable({}, fuse)
                else
                    hero:close()
                    animator:close()
                end
            end
            collectgarbage("incremental", 1, 1000, 30) -- a whole cycle at every chance
            collectgarbage()
            setmetatable({}, fuse)
            local done, message = pcall(call, animator, hero)
            assert(done or message:find("closed") or message:find('"head"'), message)
            interrupted = interrupted + (not done and message:find("closed") and 1 or 0)
            collectgarbage("incremental", 200, 100, 13)
        end
    end
    assert(interrupted > 15, interrupted)
end

-- Lua does not finalize what is made while it closes. The game checks that nothing is left.
local animator = assert(sinew.load_string(tiny))
late = setmetatable({}, {__gc = function() made_late = {animator:instance(), sinew.load_string(tiny), sinew.locomotion()} end})
early.last = function()
    if pcall(sinew.locomotion) or pcall(made_late[1].update, made_late[1], 1) then os.exit(1) end
    made_late[1]:close()
end
