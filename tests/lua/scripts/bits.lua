-- The twins of the C programs in test_bits.c.
local twins = {}

local function spawn(name)
    return assert(sinew.load("animators/" .. name .. ".json")):instance {phase = 0.25}
end

local palette = {}
local function note_instance(hero, socket)
    for _, event in ipairs(hero:events()) do
        note(event.name, event.clip, event.weight, event.moment)
    end
    note(hero:palette(1, palette), hero:socket(socket))
    note(hero:save())
end

function twins.shooter(frames)
    local hero, place = spawn("shooter"), {}
    for frame = 0, frames - 1 do
        if frame % 40 == 0 then hero.controllers.speed = roll(0, 6) end
        hero:advance("aim_x", roll(-3, 3))
        hero.controllers.roll = frame % 250 == 100
        hero.controllers.jump = frame % 250 == 20
        if frame % 70 == 5 then hero:play("hands", "Reload", {fade_in = 0, speed = roll(1, 2), weight = 0.75}) end
        if frame == 700 then hero:set_state("body", "dead", 0.25) end
        if frame == 800 then hero:switch(hero.animator, {fade = 0.5}) end
        hero:update(roll(0, 0.03125))
        sinew.apply_motion(place, hero:root_motion())
        note(place.position, place.rotation, place.scale)
        note_instance(hero, "muzzle")
    end
end

local function hill(x, y, z)
    return y - (x * 0.125 + math.max(z - 1, 0) * 0.25), -0.125, 1, z > 1 and -0.25 or 0
end

function twins.explorer(frames)
    local hero = spawn("explorer")
    local legs = sinew.locomotion {
        ground = hill, facing = "travel", tilting = "corners", stance = {time = 0}, velocity = {time = 0.25, range = 3},
    }
    for frame = 0, frames - 1 do
        if frame % 60 == 0 then
            local wish = {speed = roll(0, 4), direction = roll(-90, 90), look_x = roll(-90, 90), stance = roll(0, 1)}
            legs:wish(frame % 300 ~= 240 and wish or nil)
        end
        local dt = roll(0, 0.03125)
        legs:update(dt)
        legs:apply(hero)
        hero:update(dt)
        local place = legs:transform()
        note(place.position, place.rotation, place.scale, legs.heading, legs.speed, legs.tilt_y, legs:save())
        note_instance(hero, "camera")
    end
end

return twins
