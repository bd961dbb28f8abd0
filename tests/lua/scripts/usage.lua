-- Each method does what it says.
local support = dofile "tests/lua/scripts/support.lua"
local near = support.near
local shooter = assert(sinew.load("animators/shooter.json"))
local workshop = support.animator(shooter, support.workshop)

local function same(a, b)
    for i = 1, math.max(#a, #b) do
        if math.abs(a[i] - b[i]) > 1e-4 then return false end
    end
    return true
end

do -- what an animator holds
    assert(table.concat(shooter:names("slots"), " ") == "recoil hands")
    assert(table.concat(shooter:names("states", "body"), " ") == "armed roll dead")
    assert(workshop:names("snapshots")[1] == "3" and workshop:names("masks")[1] == "waving")
    local speed, reload = shooter:controller("speed"), shooter:clip("Reload")
    assert(speed.min == 0 and speed.max == 6 and not speed.trigger and shooter:controller("jump").trigger)
    assert(same(workshop:controller("facing").rotation, {0, 0, 0, 1}))
    assert(#reload.events == 1 and reload.events[1].name == "reloaded" and reload.duration > 1.1)
    near(reload.events[1].time, 1.1)
    assert(shooter.fingerprint ~= workshop.fingerprint and sinew.version:find("^%d+%.%d+%.%d+$"))
    assert(require "sinew" == sinew)
end

do -- controllers, vectors and rotations
    local hero = workshop:instance()
    hero.controllers.angle = 350
    hero:advance("angle", 30)
    hero:update(0)
    near(hero.controllers.angle, 20)
    local values = {}
    for name, value in pairs(hero.controllers) do values[#values + 1] = name .. "=" .. value end
    assert(table.concat(values, " ") == "at=0.0 facing=0.0 stored=0.0 angle=20.0 fixed=0.0")

    local half = math.sqrt(0.5)
    for _, set in ipairs {
        function() hero.controllers.at, hero.controllers.facing = {1, 2, 3}, {0, 90, 0} end,
        function() hero.controllers.at, hero.controllers.facing = {x = 1, y = 2, z = 3}, {x = 0, y = 2, z = 0, w = 2} end,
        function() hero:set("at", 1, 2, 3) hero:set("facing", 0, half, 0, half) end,
        function() hero:set("at", setmetatable({}, {__index = {x = 1, y = 2, z = 3}})) hero:set("facing", 0, 90, 0) end,
    } do
        hero:reset()
        set()
        hero:update(0)
        assert(same({hero:bone("root")}, {1, 2, 3, 0, half, 0, half, 1, 1, 1}))
        assert(same({hero:local_bone("root")}, {hero:bone("root")}))
        assert(same({hero:socket("top")}, {3, 2, 3, 0, half, 0, half, 1, 1, 1}))
        assert(same(hero:socket_matrix("top"), {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 3, 2, 3, 1}))
        near(hero:bone_matrix("root")[13], 1)
    end
    local long = hero:palette()
    local length = #long
    long[length + 1] = 0
    assert(hero:palette(nil, long) == long and #long == length)
end

do -- snapshots
    local hero, other = workshop:instance(), workshop:instance()
    hero.controllers.at = {5, 0, 0}
    hero:update(0)
    hero:capture(3)
    other:store_pose("3", hero)
    hero.controllers.at = {0, 0, 0}
    for _, each in ipairs {hero, other} do
        each.controllers.stored = true
        each:update(0)
        near(each:bone("root"), 5)
    end
    hero:store_frame(3, "Idle", 0)
    hero:update(0)
    near(hero:bone("root"), 0)
end

do -- masks
    local hero = workshop:instance()
    local rest = {hero:local_bone("forearm.R")}
    hero:update(0)
    assert(not same({hero:local_bone("forearm.R")}, rest))
    hero:set_mask_branch("waving", "arm.R", 0)
    hero:set_mask_bone("waving", "arm.R", 0.5)
    hero:update(0)
    assert(same({hero:local_bone("forearm.R")}, rest) and hero:mask_weight("waving", "arm.R") == 0.5)
    hero:reset_mask("waving")
    assert(hero:mask_weight("waving", "hand.R") == 1)
end

do -- states, one-shots, events and saving
    local hero = shooter:instance()
    local fresh = hero:save()
    hero:play("hands", "Reload")
    hero:update(1)
    assert(hero:playing("hands") == "Reload" and hero:playing("recoil") == nil and hero:morph("gun") == 1)
    local saved = hero:save()
    hero:update(0.2)
    local event = hero:events()[1]
    assert(event.name == "reloaded" and event.clip == "Reload" and hero.dropped_events == 0)
    near(event.moment, 0.5, 1e-3)
    for i, name, weight, clip, moment in hero:each_event() do
        assert(i == 1 and name == event.name and weight == event.weight and clip == event.clip and moment == event.moment)
        event = nil
    end
    assert(not event)
    hero:stop("hands")
    hero:update(0.1)
    assert(hero:playing("hands") == nil)
    hero.states.body = "roll"
    hero:update(0)
    hero:update(0.25)
    near(hero:state_time("body"), 0.25)
    local states = {}
    for machine, state in pairs(hero.states) do states[machine] = state end
    assert(states.body == "roll" and states.legs == "move")
    assert(hero:restore(saved) == true and hero:save() == saved and hero.states.body == "armed")
    hero:reset()
    assert(hero:save() == fresh)
    hero:reset(0.5)
    assert(hero:save() == shooter:instance {phase = 0.5}:save())

    hero.controllers.speed = 4
    hero:settle()
    assert(hero.controllers.speed == 4)
    local controllers = hero.controllers
    hero:switch(workshop)
    controllers.angle = 90
    assert(hero.animator == workshop and controllers.angle == 90)
end

do -- layers, detail, and too many events
    local below = workshop:instance()
    local layer = support.animator(shooter, [[{'model': 'mannequin.glb',
        'clips': {'Walk': {'events': [{'name': 'step', 'time': 0.1}]}},
        'rules': [{'type': 'morph', 'values': {'gun': 1}, 'detail': 1},
                  {'type': 'animation', 'clip': 'Walk', 'bones': ['hips/']}]}]], {layer = true, max_events = 2}):instance()
    below.controllers.at = {4, 0, 0}
    below:update(0)
    layer:layer_over(below)
    layer:set_detail(0)
    layer:update(5 * layer.animator:clip("Walk").duration)
    near(layer:bone("root"), 4)
    assert(layer:morph("gun") == 0 and #layer:events() == 2 and layer.dropped_events == 3)
    layer:set_detail()
    layer:layer_over(nil, 0.5)
    layer:update(0)
    near(layer:morph("gun"), 0.5)
end

do -- a place keeps its shape
    local place = {position = {x = 1, y = 0, z = 0}, scale = 2}
    sinew.apply_motion(sinew.apply_motion(place, 0, 0, 1, 90), 0, 0, 1)
    assert(same({place.position.x, place.position.z, place.scale}, {3, 2, 2}) and #place.position == 0)
end

do -- feet without a locomotion
    local hero = assert(sinew.load("animators/explorer.json", {model_of = shooter})):instance()
    local rays = 0
    hero:set_transform {position = {100, 0, 0}}
    hero:set_ground(function(x, y)
        rays = rays + 1
        near(x, 100, 1)
        return y
    end)
    hero:update(0.1)
    assert(rays > 0)
    hero:set_ground(nil)
    rays = 0
    hero:update(0.1)
    assert(rays == 0)
end

do -- locomotion
    local legs = sinew.locomotion {velocity = {time = 0}}
    legs:place(1, 0, 2)
    legs:set_heading(90)
    legs:move(0, 0, 1, -90)
    assert(same({legs:position()}, {2, 0, 2}) and legs.heading == 0)
    local saved = legs:save()
    legs:wish {speed = 2}
    legs:update(0.01)
    assert(legs.is_moving == true and legs.is_on_ground == false and same({legs:velocity()}, {0, 0, 2}))
    legs:stop()
    assert(legs.speed == 0)
    legs:set_velocity {3, 0, 4}
    near(legs.speed, 5)
    assert(legs:restore(saved) and legs:save() == saved)
    legs:configure {facing = "freely", ground = function(_, y) return y - 0.25 end}
    legs:wish {stance = 1, look_x = 40}
    legs:settle()
    assert(legs.stance == 1)
    legs:face_look()
    legs:update(5)
    near(legs.heading, 40, 0.1)
    legs:turn(-20)
    legs:update(5)
    near(legs.heading, 20, 0.1)
    near(legs:transform().position[2], 0.25, 1e-3)
    legs:configure()
    legs:wish {look_x = 100}
    legs:update(0.1)
    assert(legs.is_turning_in_place)
    legs:cancel_turn_in_place()
    assert(not legs.is_turning_in_place)
end
